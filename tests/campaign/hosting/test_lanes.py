import asyncio

from campaign.hosting.environment import THREADS
from campaign.hosting.lanes import Lanes


def test_one_campaigns_forms_leave_a_thread_for_others_and_take_none_from_pages():
    began = []

    def lane(name):
        async def stuck(scope, receive, send):
            began.append((name, scope["path"]))
            await asyncio.Event().wait()

        return stuck

    async def ask():
        lanes = Lanes(lane("page"), lane("form"))
        asked = [("POST", "/campaigns/a/x/")] * 9 + [("POST", "/campaigns/b/x/"), ("GET", "/campaigns/a/x/")]
        waiting = [asyncio.create_task(lanes({"method": method, "path": path}, None, None)) for method, path in asked]
        await asyncio.sleep(0)
        return waiting

    asyncio.run(ask())
    assert began[: THREADS + 1] == [
        *[("form", "/campaigns/a/x/")] * (THREADS - 1),
        ("form", "/campaigns/b/x/"),
        ("page", "/campaigns/a/x/"),
    ]
