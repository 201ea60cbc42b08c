from campaign.engine.packs.terms import Terms


def test_a_packs_word_has_every_form():
    terms = Terms({"battle": "expedition", "hero": "boss", "heroes": "bosses", "XP": "renown"})
    assert terms.fill("$A_battle, $battles, $Heroes and $a_hero: 3 $xp") == (
        "An expedition, expeditions, Bosses and a boss: 3 renown"
    )


def test_a_word_that_the_pack_leaves_is_mordheims():
    assert Terms({"warband": "team"}).fill("$Warband_types, $Heroes and the $post_battle") == (
        "Team types, Heroes and the post-battle"
    )


def test_only_keys_are_replaced():
    assert Terms({"warband": "team", "gold": "coin"}).fill("A warband has $5 and $gold") == "A warband has $5 and $gold"
