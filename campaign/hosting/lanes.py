"""Which threads a request gets, so that forms which wait for a lock hold up no page and no other campaign."""

import asyncio
import re
from contextlib import nullcontext
from weakref import WeakValueDictionary

from campaign.hosting.environment import THREADS
from campaign.hosting.intake import Application, Message, Receive, Send


class Lanes:
    def __init__(self, for_pages: Application, for_forms: Application) -> None:
        self.for_pages, self.for_forms = for_pages, for_forms
        self.shares: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["method"] != "POST":
            return await self.for_pages(scope, receive, send)
        campaign = re.match(r"/campaigns/[^/]+/", scope["path"])
        async with self.shares.setdefault(campaign[0], asyncio.Semaphore(THREADS - 1)) if campaign else nullcontext():
            return await self.for_forms(scope, receive, send)
