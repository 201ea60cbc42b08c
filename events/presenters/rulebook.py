"""The sections of the rules pages that a map campaign adds. Their numbers are read from the pack."""

from collections.abc import Iterator

from campaign.engine.prose.expressions import listed
from campaign.engine.prose.points import Point
from campaign.engine.prose.steps import Words
from campaign.rulebook.articles import Article, Grid, section
from events.rules.forces.units import counted
from events.rules.schema import Force, Levy
from events.rules.verbs import rules_of

OURS = "The source leaves this out."


def _facts(*pairs: tuple[str, object]) -> list[tuple[str, str]]:
    return [(label, str(value)) for label, value in pairs if value]


def _points(*texts: object) -> list[Point]:
    return [Point(text) for text in texts if text and isinstance(text, str)]


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


@section("season", "The campaign", 1)
def season(words: Words) -> Iterator[Article]:
    rules = rules_of(words)
    own, scores = rules.season, [f"{each.name.lower()} {each.score}" for each in rules.landmarks.values() if each.score]
    start = _points(
        f"Each realm starts with {own.starting_points:,} points of troops, a city and a fort.",
        f"After {counted(own.turns, 'turn')}, the realm with the best holdings wins: {listed(scores)}.",
    )
    yield Article(("season",), "Start and end", points=start, ruling=OURS)
    steps = [
        *(words.call(own.begins, {}) if own.begins else []),
        Point(f"Roll a location, and roll on “{rules.tables[own.events].name}”.", link=("tables", own.events)),
        *_points(
            "Every realm gives its secret orders.",
            "All armies move at once, and then roll to sight one another.",
            "Every fight is played out with models. Casualties are rolled for, and losers retreat.",
            "Supply is traced, mines pay, and diggers dig.",
        ),
        *(words.call(own.ends, {}) if own.ends else []),
    ]
    yield Article(("season", "begins"), "A turn", points=steps, ruling=OURS)
    rows = [[f"{each.columns} × {each.rows}", str(each.across), str(each.down)] for each in rules.locations.values()]
    other = "A map of any other size rolls two dice for each, which can give any hex and favour the middle."
    grid = Grid("Dice by the size of the map", ["Map", "Column", "Row"], rows)
    yield Article(("locations",), "The location roll", text=other, grids=[grid])


@section("marching", "Marching, sighting and supply", 2)
def marching(words: Words) -> Iterator[Article]:
    rules = rules_of(words)
    own, sight, supply, chart = rules.marching, rules.sight, rules.supply, rules.casualties
    paces = Grid(
        "Movement points a turn", ["Army", "Points"], [[m.name, str(m.points)] for m in rules.movements.values()]
    )
    moving = _points(
        "An army goes at the pace of its slowest unit, and can always move one open hex.",
        f"Along a road, one point buys {own.road_hexes} {'hex' if own.road_hexes == 1 else 'hexes'}.",
        f"Flyers pay {own.flying_cost} for any hex. Others need a bridge to enter a river's hex.",
        f"A lost army drifts by the scatter die: on a D6 of {own.scatter_hits} or less it stays, and otherwise it goes "
        "one hex in a random direction, if that hex is open.",
    )
    yield Article(("marching",), "Movement", grids=[paces], points=moving, ruling=OURS)
    rows = [[t.name, "Closed" if t.closed else str(t.cost), _signed(t.cover)] for t in rules.terrains.values()]
    grid = Grid("Each kind of hex", ["Terrain", "Cost to enter", "To be sighted"], rows)
    yield Article(("terrains",), "Terrain", grids=[grid], ruling=OURS)
    bands = sorted(rules.size_bands.values(), key=lambda band: band.least)
    ends = [f"–{band.least - 1}" for band in bands[1:]] + ["+"]
    rows = [[band.name, f"{band.least}{end}", _signed(band.modifier)] for band, end in zip(bands, ends, strict=True)]
    seeing = _points(
        f"After movement a realm rolls {sight.dice} for each army within {sight.range} hexes of its armies and "
        f"holdings, needing {sight.needs}. It uses its best placed watcher.",
        f"Each hex of distance counts {_signed(sight.each_hex)}, and having scouts {_signed(sight.scouts)}. "
        "The target's size and terrain count too, and so may the weather.",
    )
    grid = Grid("What a sighting tells", ["Size", "Unit strength", "To be sighted"], rows)
    yield Article(("sight",), "Sighting", grids=[grid], points=seeing, ruling=OURS)
    feeding = _points(
        f"An army is fed if a friendly settlement lies within {supply.reach} movement points, with no enemy between.",
        "Without one, or while lost, it moves at half rate.",
        f"Once that has lasted {counted(supply.starves_from, 'turn')}, each unit loses {supply.loses} models a turn.",
    )
    yield Article(("supply",), "Supply", points=feeding, ruling=OURS)
    rows = [
        [f"Up to {chart.dead_up_to}", "Dead"],
        [f"{chart.dead_up_to + 1}–{chart.out_up_to}", "Out of action for the next turn"],
        [f"{chart.out_up_to + 1}+", "Unharmed"],
    ]
    text = f"Roll a D6 for each model lost on the table, with {_signed(chart.winner_adds)} for the winner."
    yield Article(("casualties",), "Casualties", text=text, grids=[Grid("Fates", ["Roll", "Fate"], rows)], ruling=OURS)


@section("landmarks", "Settlements and landmarks", 3)
def landmarks(words: Words) -> Iterator[Article]:
    rules = rules_of(words)
    for id, each in rules.landmarks.items():
        facts = _facts(
            ("Counts for", each.score),
            ("Neutral garrison", each.garrison and f"{words.value(each.garrison)} points, at each investigation"),
            ("Pays its holder", each.yields and f"{words.value(each.yields)} points a turn"),
        )
        points = _points(
            each.settlement and "It gives supply, and can take a garrison.",
            each.bars_the_way and "While neutral, it lets nobody through without permission.",
        )
        points += words.headed("When it is attacked", _points(*each.siege))
        points += words.branch("For the first army to end its move here", each.searched)
        yield Article(("landmarks", id), each.name, facts=facts, points=points)
    own = rules.neutrals
    points = _points(
        f"They are {rules.army_lists[own.army_list].name} troops. At least {own.core_percent}% of their points are "
        f"{rules.tiers[own.core].name.lower()}, and at least {own.militia_percent}% of those are "
        f"{rules.troops[own.militia].name}."
    )
    asking = (
        f"Each turn, an army beside a neutral town or city gets one request to pass, granted on {own.permission_on}+."
    )
    yield Article(("neutrals",), "Neutral garrisons", points=points, ruling=f"{asking} The organiser can allow it too.")


def _levy(words: Words, levy: Levy) -> Point:
    rules = rules_of(words)
    troop = rules.troops[levy.troop] if levy.troop else None
    extras = {id: extra.name.lower() for id, extra in troop.extras.items()} if troop else {}
    name, models = troop.name if troop else "daemons of the mark", words.value(levy.models)
    text = name if levy.models.constant == 1 else f"{models} {name}" if models[0] in "D123456789" else ""
    text = text or f"{name}, as many as {models.removeprefix('the number of ')}"
    text = text if levy.units.constant == 1 else f"{words.value(levy.units)} units of {text}"
    text += f" (at least {levy.least})" * (levy.least > 1)
    gear = [extras.get(id, id) for id in levy.extras] + ["the mark"] * levy.marked + ["its lore"] * levy.wizard
    asides = [f"From {size} models: {extras.get(id, id)}." for id, size in levy.extras_from_size.items()]
    asides += [f"On any double they are {rules.troops[levy.on_doubles].name}."] if levy.on_doubles else []
    return Point(f"{text}{f', with {listed(gear)}' if gear else ''}.", aside=" ".join(asides))


def _force(words: Words, heading: str, force: Force) -> list[Point]:
    return words.headed(heading, [_levy(words, levy) for levy in force.levies])


@section("finds", "Finds", 12)
def finds(words: Words) -> Iterator[Article]:
    for id, find in rules_of(words).finds.items():
        facts = _facts(
            ("Sighted as", find.strength and f"unit strength {find.strength}"),
            ("Digging takes", find.dig_turns and counted(find.dig_turns, "turn")),
        )
        points = _points(find.diggers_stay and "The army must stay until the digging is done.")
        if find.contest:
            name = rules_of(words).skirmishes[find.contest].name
            points.append(Point(f"The sides there fight “{name}”.", link=("skirmishes", find.contest)))
        points += words.steps(find.found)
        yield Article(("finds", id), find.name, text=find.text, facts=facts, points=points, ruling=find.ruling)


@section("weather", "Weather", 13)
def weather(words: Words) -> Iterator[Article]:
    for id, each in rules_of(words).weather.items():
        facts = _facts(
            ("Lasts", counted(each.turns, "turn")),
            ("Movement", each.halves_movement and "Halved"),
            ("Flying", each.grounds_flyers and "Impossible"),
            ("Sighting", each.sighting and _signed(each.sighting)),
        )
        yield Article(("weather", id), each.name, text=each.text, facts=facts)


@section("skirmishes", "Skirmishes", 14)
def skirmishes(words: Words) -> Iterator[Article]:
    rules = rules_of(words)
    for id, each in rules.skirmishes.items():
        facts = _facts(
            (
                "Chosen when",
                "a battle is fought" if each.after_battle else each.criteria and words.condition(each.criteria),
            ),
            ("Most points", each.most_points),
            ("Most unit strength", each.most_strength),
        )
        points = (_force(words, "Against", rules.forces[each.force]) if each.force else []) + _points(*each.notes)
        points += words.branch("With no rival there", each.unopposed)
        yield Article(("skirmishes", id), each.name, text=each.text, facts=facts, points=points, ruling=each.ruling)


@section("cults", "Cults", 15)
def cults(words: Words) -> Iterator[Article]:
    rules = rules_of(words)
    for id, cult in rules.cults.items():
        seats, targets = (
            listed([rules.landmarks[k].name.lower() for k in ks], "or") for ks in (cult.seats, cult.targets)
        )
        points = _points(
            f"It rises in the nearest {seats} that no realm started with. It takes a neutral one at once, and attacks "
            "the holder of any other.",
            f"While it holds anything, one raiding party at a time marches on the nearest {targets}. A neutral one is "
            "converted, and a realm's must be defended.",
            "Raiders who win march on. Beaten, they go home and disband, and the next turn a new party sets out.",
            cult.in_the_streets,
            cult.on_the_road,
        )
        points += _force(words, "Its defenders", rules.forces[cult.defenders])
        points += _force(words, "Its raiders", rules.forces[cult.raiders])
        rows, low = [], 1
        for mark in cult.marks.values():
            roll = f"{low}–{low + mark.faces - 1}" if mark.faces > 1 else str(low)
            daemons = rules.troops[mark.daemons].name if mark.daemons else "At random"
            rows.append([roll, mark.name, daemons, mark.lore or listed(cult.lores, "or")])
            low += mark.faces
        grid = Grid(f"Its mark, on a D{low - 1}", ["Roll", "Mark", "Daemons", "Lore"], rows)
        yield Article(("cults", id), cult.name, grids=[grid], points=points)


@section("troops", "Troops and war machines", 20)
def troops(words: Words) -> Iterator[Article]:
    rules = rules_of(words)
    order = list(rules.army_lists)
    for id, troop in sorted(rules.troops.items(), key=lambda each: order.index(each[1].army_list)):
        extras = [f"{each.name} {each.points}{' each' * each.each}" for each in troop.extras.values()]
        facts = _facts(
            ("Tier", rules.tiers[troop.tier].name + ", war machine" * troop.war_machine),
            ("Smallest unit", troop.least > 1 and troop.least),
            ("Unit strength", troop.strength),
            ("Wounds", troop.wounds > 1 and troop.wounds),
            ("Moves", rules.movement(troop.movement).name + ", scouts" * troop.scouts),
            ("Extras", ", ".join(extras)),
            ("Marks", ", ".join(f"{mark.capitalize()} {points}" for mark, points in troop.marks.items())),
        )
        group = rules.army_lists[troop.army_list].name
        yield Article(("troops", id), troop.name, counted(troop.points, "point"), group=group, facts=facts)


@section("magic_items", "Common magic items", 21)
def magic_items(words: Words) -> Iterator[Article]:
    for id, item in rules_of(words).magic_items.items():
        yield Article(("magic_items", id), item.name, counted(item.points, "point"))


SECTIONS = (season, marching, landmarks, finds, weather, skirmishes, cults, troops, magic_items)
