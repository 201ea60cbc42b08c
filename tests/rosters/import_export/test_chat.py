from rosters.import_export.writers.chat import as_chat
from tests.exploration.expeditions.scripted import Team


def test_a_team_member_has_his_tier_and_points():
    team = Team()
    team.add("Ulf", tier="core", cost=7)
    [line] = [line for line in as_chat(team.sheet).splitlines() if line.startswith("Ulf")]
    assert "Core, 7 points" in line
