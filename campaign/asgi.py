"""What the server runs. Each request is taken in whole before it is given one of Django's few threads."""

from a2wsgi import WSGIMiddleware

from campaign import wsgi
from campaign.hosting.environment import THREADS
from campaign.hosting.intake import Application, WholeRequests
from campaign.hosting.lanes import Lanes


def _threads() -> Application:
    return WSGIMiddleware(wsgi.application, workers=THREADS)  # type: ignore[arg-type, return-value]


application = WholeRequests(Lanes(for_pages=_threads(), for_forms=_threads()))
