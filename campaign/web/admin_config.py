from django.contrib.admin import apps


class AdminConfig(apps.AdminConfig):
    default_site = "campaign.web.admin_site.AdminSite"
