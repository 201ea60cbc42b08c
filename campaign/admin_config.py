from django.contrib.admin.apps import SimpleAdminConfig


class AdminConfig(SimpleAdminConfig):
    """The apps' admin modules load with the URLs, so that commands do not wait for them."""

    default_site = "campaign.admin_site.AdminSite"
