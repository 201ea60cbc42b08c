"""A game with no roster, to try the engine by itself."""

from uuid import UUID

from campaign.engine.packs.loading import build_pack, parse_files
from campaign.engine.questions import Answer, Roll
from campaign.engine.scene import Scene

HEAD = "format: 1\nid: trial\nname: Trial\ngame: skirmish\n"


def pack_of(text):
    return build_pack([parse_files({"pack.yaml": HEAD + text})])


def steps(written, more=""):
    """A pack whose procedure `main` has these steps, written in YAML's flow style."""
    return pack_of(f"procedures:\n  main: {{do: {written}}}\n{more}")


def giving(*values):
    """An oracle that hands out these faces and option keys in order."""
    left = list(values)

    def oracle(question):
        count = len(question.sides) if isinstance(question, Roll) else question.picks
        if len(left) < count:
            return None
        taken, left[:] = left[:count], left[count:]
        return Answer(question.key, question.prompt, taken, "table" if isinstance(question, Roll) else None)

    return oracle


def play(pack, oracle=None, after=None, **values):
    scene = Scene(pack, UUID(int=1), after.answers.values() if after else (), oracle)
    scene.play(pack.procedures["main"], values)
    return scene


def said(scene):
    return [line.text for line in scene.story if line.kind == "note"]
