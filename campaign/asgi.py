"""What the server runs. Each request is taken in whole before it is given one of Django's few threads."""

from a2wsgi import WSGIMiddleware

from campaign import wsgi
from campaign.hosting.environment import THREADS
from campaign.hosting.intake import WholeRequests

application = WholeRequests(WSGIMiddleware(wsgi.application, workers=THREADS))  # type: ignore[arg-type]
