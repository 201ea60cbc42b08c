"""Users' text cannot turn the rest of a line round: 12 points never read as 21.

Names are part of the log's sentences, which can never be rewritten, so this is done to each page as it leaves.
"""

import re

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

_CONTROLS = "\u202a-\u202e\u2066-\u2069"
# The blocks that Unicode keeps for scripts written from right to left, and the right-to-left mark.
_LETTERS = "\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefe\U00010800-\U00010fff\U0001e800-\U0001efff"
_CONTROL, _EITHER = re.compile(f"[{_CONTROLS}]"), re.compile(f"[{_CONTROLS}{_LETTERS}]")
# Words of such a script, with the spaces, digits and punctuation between them.
_RUN = re.compile(rf"[{_LETTERS}](?:(?:[^\w\n]|\d)*?[{_LETTERS}])*")
# What is typed in a field goes back to the server, and must stay exactly as it is.
_MARKUP = re.compile(r"(<textarea\b.*?</textarea>|<script\b.*?</script>|<[^>]*>)", re.DOTALL)


def isolated(text: str) -> str:
    """Without the controls that force a direction, and with each right-to-left run kept to itself."""
    return _RUN.sub("\u2067\\g<0>\u2069", _CONTROL.sub("", text))


class DirectionMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        drawn = response.get("Content-Type", "").startswith(("text/html", "image/svg"))
        if drawn and not response.streaming and _EITHER.search(page := response.text):
            parts = _MARKUP.split(page)
            parts[::2] = map(isolated, parts[::2])
            response.content = "".join(parts).encode()
        return response
