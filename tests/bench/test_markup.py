from django.template import Context, Template

from rosters import markup


def test_names_on_a_card_stay_text():
    assert markup.spans([("", "<b>Axe</b>"), ("curse", "A & B")]) == (
        '<span>&lt;b&gt;Axe&lt;/b&gt;</span> <span class="curse">A &amp; B</span>'
    )
    table = markup.profile({"<M>": '"Move"'}, [("raised", "5<")])
    assert '<th scope="col" title="&quot;Move&quot;">&lt;M&gt;</th>' in table
    assert '<td class="raised">5&lt;</td>' in table


def test_a_remembered_link_follows_its_arguments():
    page = Template("{% url 'campaign' slug %} {% url 'campaign' slug=slug %} {% url 'campaign' slug as x %}{{ x }}")
    for slug in ("one", "two"):
        assert page.render(Context({"slug": slug})).split() == [f"/campaigns/{slug}/"] * 3
