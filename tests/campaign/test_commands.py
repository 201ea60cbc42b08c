"""What holds for every command of ours."""

import pytest
from django.core.management import CommandError, get_commands, load_command_class

from campaign.hosting.commands import PlainCommand

OURS = {name: app for name, app in get_commands().items() if app.startswith(("campaign", "rosters", "exploration"))}


def parser_of(name):
    command = load_command_class(OURS[name], name)
    assert isinstance(command, PlainCommand)
    return command.create_parser("wyrdledger", name)


def actions_of(parser):
    for action in parser._actions:
        if isinstance(action.choices, dict):
            for inner in action.choices.values():
                yield from actions_of(inner)
        else:
            yield action


@pytest.mark.parametrize("name", sorted(OURS))
def test_its_help_explains_each_of_its_own_arguments_and_no_others(name):
    parser = parser_of(name)
    assert "--pythonpath" not in parser.format_help()
    assert [action.dest for action in actions_of(parser) if not action.help] == []


def test_a_flag_takes_the_same_kind_of_value_in_every_command():
    kinds = {}
    for name in OURS:
        for action in actions_of(parser_of(name)):
            for flag in action.option_strings:
                kinds.setdefault(flag, set()).add(action.nargs)
    assert kinds["--campaign"] == {None}
    assert [flag for flag, found in kinds.items() if len(found) > 1] == []


def test_a_flag_cannot_be_abbreviated():
    with pytest.raises(CommandError, match="unrecognized arguments: --rep"):
        parser_of("restore").parse_args(["backup.wyrd", "--rep"])
