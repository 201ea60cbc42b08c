import pytest

from campaign.leagues.season.operations.house_rules import as_html


def test_members_read_what_the_organiser_wrote(ladder):
    ladder.run("edit-house-rules", text="# Slings\r\n\r\nCost **5 gc**.\r\n\r\n| a | b |\r\n|--:|---|\r\n| 1 | 2 |")
    page = ladder.get(ladder.player, "house-rules").text
    assert all(part in page for part in ("<h2>Slings</h2>", "<strong>5 gc</strong>", "<td>1</td>"))
    assert all(ladder.url("house-rules") in ladder.get(ladder.player, name).text for name in ("campaign", "rules"))


@pytest.mark.parametrize(
    ("text", "banned"),
    [
        ("<script>alert(1)</script>", "<script"),
        ('<p onclick="alert(1)">x</p>', "<p onclick"),
        ("[x](javascript:alert(1))", "href"),
        ("[x](data:image/png;base64,AAAA)", "href"),
        ("![x](/picture.png)", "<img"),
    ],
)
def test_only_text_and_plain_links_get_through(text, banned):
    assert banned not in as_html(text)


def test_too_long_a_text_is_refused_and_kept_in_the_form(ladder):
    page = ladder.run("edit-house-rules", text="x" * 20_001).text
    assert "at most 20,000 characters" in page
    assert "x" * 20_001 in page
    assert ladder.now.house_rules == ""
