import os

from django.core.wsgi import get_wsgi_application

from campaign.faults.bodies import with_whole_bodies

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.settings")
application = with_whole_bodies(get_wsgi_application())
