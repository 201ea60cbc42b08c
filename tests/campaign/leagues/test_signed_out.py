import pytest

from tests.support.club import browser_of


@pytest.mark.parametrize(
    ("page", "onward"),
    [
        ("http://localhost/campaigns/ostermark-league/log/?page=2", "/campaigns/ostermark-league/log/%3Fpage%3D2"),
        ("http://localhost.example/", ""),
    ],
)
def test_signing_in_leads_back_only_to_a_page_of_this_site(club, page, onward):
    answer = browser_of(None).post(club.url("archive"), {"archived": "yes"}, headers={"referer": page})
    assert answer["Location"] == f"/accounts/login/?next={onward or club.url('archive')}"


def test_the_address_of_a_button_says_that_nothing_was_sent(club):
    answer = club.get(club.organiser, "archive")
    assert (answer.status_code, answer["Allow"]) == (405, "POST")
    assert "Nothing was sent" in answer.text and "Back to the campaign" in answer.text
