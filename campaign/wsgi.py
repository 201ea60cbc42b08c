import os

from django.core.wsgi import get_wsgi_application

from campaign.faults.bodies import with_whole_bodies
from campaign.faults.charsets import in_utf_8_only

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.settings")
application = in_utf_8_only(with_whole_bodies(get_wsgi_application()))
