"""The league's own rules, written in Markdown."""

from functools import lru_cache

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from campaign.engine.errors import Refused
from campaign.leagues.acting import Operation

LONGEST_TEXT, LONGEST_PAGE = 20_000, 200_000
TAGS = {"p", "br", "hr", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "blockquote", "pre", "code", "a"}
TAGS |= {"em", "strong", "s", "table", "thead", "tbody", "tr", "th", "td"}


@lru_cache(maxsize=16)
def as_html(text: str) -> SafeString:
    """HTML in the text stays text, and the result is cut down to a short list of tags all the same."""
    # Images would call on other sites, and link references let a short text make an enormous page.
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
    tokens = parser.disable(["image", "reference"]).parse(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(6, int(token.tag[1]) + 1)}"  # the page has its h1
    html = parser.renderer.render(tokens, parser.options, {})
    attributes = {"a": {"href", "title"}, "ol": {"start"}}
    return mark_safe(nh3.clean(html, tags=TAGS, attributes=attributes, url_schemes={"http", "https", "mailto"}))


def write_house_rules(operation: Operation, text: str) -> None:
    operation.require_organiser()
    text = text.replace("\r\n", "\n").strip()
    if len(text) > LONGEST_TEXT:
        raise Refused(f"House rules have at most {LONGEST_TEXT:,} characters, and these have {len(text):,}.")
    if len(as_html(text)) > LONGEST_PAGE:
        raise Refused("Those house rules make too long a page. Shorten their tables or lists.")
    if text != operation.campaign.house_rules:
        operation.campaign.house_rules = text
        operation.ledger.save(operation.campaign)
        operation.ledger.log("house-rules", "The house rules change" if text else "The house rules are removed")
