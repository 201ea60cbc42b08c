from exploration.models import Sequence
from tests.support.club_night import HALBERDS, Night, down


def test_a_captor_who_sells_a_leader_can_have_the_app_roll_for_his_successor(db):
    night = Night(ann=("reikland", [*HALBERDS, ("Odo", "champion", 1)]))
    ann, bob = night.ann, night.bob
    ann.meet(bob)
    ann.finish("lost", down(ann["Kurt"]))
    ann.tap([6, 1])  # captured
    post_battle = ann.sequence
    ann.tap([1, 2])
    options = ann.page(post_battle).context["progress"].question.options
    ann.pick(next(each.label for each in options if "Keep" in each.label), post_battle)
    errand = Sequence.objects.get(kind=Sequence.Kind.ERRAND)
    bob.pick(next(o.label for o in bob.page(errand).context["progress"].question.options if "Sell" in o.label), errand)
    asked = []
    while not Sequence.objects.get(pk=errand.pk).finished and len(asked) < 3:
        asked.append(bob.page(errand).context["progress"].question.prompt)
        bob.send(bob.form(errand) | {"dice": "these"}, errand)
    assert asked.count("Who takes over") == 1
    assert ann.sheet.roster.leader.name in ("Mara", "Odo")
