import time

from tests.support.servers import Server, own_database  # noqa: F401
from tests.system.hosting.test_backing_up import make_admin


def test_two_workers_post_the_news_once_between_them(own_database, environment, free_port, chat):  # noqa: F811
    environment.update(WYRDLEDGER_WEBHOOK_HOSTS=chat.origin)
    chat.answers = [(503, {})]
    with Server(environment, free_port, "--workers", "2") as server:
        greta = make_admin(server.wait_for_greeting())

        def send(path, **fields):
            return greta.ask(path, greta.ask(path).hidden | fields)

        send("/new-campaign/", name="Ostermark", setting="mordheim", dice="app", time_zone="UTC")
        for address in (chat.slack, chat.discord):
            assert "A greeting is on its way" in send("/campaigns/ostermark/chat/", address=address).text
        for _ in range(600):
            if len(chat.posts) < 2:
                time.sleep(0.1)
        server.process.terminate()
        assert server.finish() == (0, "")
    assert chat.posts == [f"News of Ostermark will be posted here.\n{server.url}/campaigns/ostermark/"] * 2
    assert len(chat.asked) == 3
