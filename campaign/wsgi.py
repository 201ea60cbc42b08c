import os

from django.core.wsgi import get_wsgi_application

from campaign.web.charsets import in_utf_8_only

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.settings")
application = in_utf_8_only(get_wsgi_application())
