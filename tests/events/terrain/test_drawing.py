import gzip
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from django.conf import settings
from django.template.loader import render_to_string

from events.terrain.drawing import draw
from events.terrain.drawing.scenery import PLANTINGS, SPARE_LOOKS
from events.terrain.drawing.shapes import centre, outlines
from events.terrain.generator import generate
from events.terrain.heraldry import CHARGES, COLOURS, MARKS, WILD_CHARGES, WILD_COLOURS, arms
from events.terrain.hexes import Grid, Hex
from events.terrain.land import Land, Site
from events.terrain.picture import Banner, Marker, Picture, Route, Side, Terrain, Weather

RED = Side("The Reds", "crimson", "cross")


def page(picture):
    return "".join(render_to_string(f"events/map/{part}.html", {"chart": draw(picture)}) for part in ("map", "key"))


@pytest.fixture(scope="module")
def busy():
    land = generate("busy", realms=8)
    sides = [Side(f"Realm {number}", *arms(number)) for number in range(8)]
    return Picture(
        land,
        owners={at: side for side, start in zip(sides, land.starts, strict=True) for at in start},
        banners=[Banner(Hex(2 + n % 20, 3 + n // 4), f"Army {n}", sides[n % 8], badge="120") for n in range(40)],
        weather=[Weather("storm", Hex(1, 1), 6), Weather("fog", Hex(22, 17), 3)],
        markers=[Marker(Hex(5, n + 1), kind, kind) for n, kind in enumerate([*MARKS, "home-made"])],
        seen=land.grid.within(Hex(9, 9), 4),
        routes=[Route(Hex(3, 3), [Hex(3, 4), Hex(3, 5)], [0.5, 2.5], this_turn=1)],
        selected=Hex(3, 5),
        tap_url="/map/?army=7",
    )


def test_a_busy_default_map_is_small(busy):
    assert len(gzip.compress(page(busy).encode())) < 35_000


def test_all_that_is_referred_to_is_defined_once(busy):
    html = page(busy)
    ids = re.findall(r'\bid="([^"]+)"', html)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'(?:href="|url\()#([\w-]+)', html)) <= set(ids)
    motifs = {motif for planting in PLANTINGS.values() for motif in (*planting.motifs, *planting.small)}
    assert {f"m-{motif}" for motif in (*motifs, *SPARE_LOOKS)} <= set(ids)


def test_nothing_is_inline_and_the_layers_are_well_formed(busy):
    assert not re.search(r"<style|\sstyle=|\son\w+=|<script(?! src)", page(busy))
    for layer in ("land", "overlay", "symbols"):
        assert ElementTree.fromstring(render_to_string(f"events/map/{layer}.html", {"chart": draw(busy)})).tag == "svg"


def test_every_hex_is_a_link_without_javascript(busy):
    links = re.findall(r'href="/map/\?army=7&amp;at=(\d+,\d+)"><use href="#m-hex" x="(\d+)" y="(\d+)"', page(busy))
    assert {Hex.parse(at): (int(x), int(y)) for at, x, y in links} == {at: centre(at) for at in Grid(22, 17).hexes()}


def test_a_march_shows_its_costs_and_where_the_turn_ends(busy):
    assert [(stone.cost, stone.later) for stone in draw(busy).marches[0].milestones] == [("½", False), ("2½", True)]


def test_names_stay_text():
    name = '<b x="1">&'
    land, side = Land.blank(8, 8), RED._replace(name=name)
    land.sites[Hex(2, 2)] = Site("town", name)
    html = page(
        Picture(
            land,
            title=name,
            subtitle=name,
            terrains={"plain": Terrain(name, name)},
            owners={Hex(2, 2): side},
            banners=[Banner(Hex(3, 3), name, side, detail=name, badge=name)],
            weather=[Weather(name, Hex(4, 4), 1, name)],
            markers=[Marker(Hex(5, 5), name, name, name)],
            tap_url=f"/?a={name}",
        )
    )
    assert "<b x" not in html
    assert html.count("&lt;b x=&quot;1&quot;&gt;&amp;") > 10


def test_terrain_has_its_own_symbols_and_an_added_one_has_some_too():
    used = []
    for terrain in [*PLANTINGS, "desert"]:
        used.append({motif for motif, _ in draw(Picture(Land.blank(8, 8, terrain))).scenery.motifs})
    assert all(used)
    assert sum(map(len, used)) == len(set().union(*used))
    assert "Desert" in page(Picture(Land.blank(8, 8, "desert")))


def test_each_charge_has_its_own_shape_and_each_colour_a_tint():
    shapes = {render_to_string("events/map/charge.html", {"charge": charge}) for charge in (*CHARGES, *WILD_CHARGES)}
    assert len(shapes) == len(CHARGES) + len(WILD_CHARGES)
    assert len({arms(number)[1] for number in range(12)}) == 12
    css = (settings.STATICFILES_DIRS[0] / "events/map.css").read_text()
    assert all(f".m-{colour} {{ --field:" in css for colour in (*COLOURS, *WILD_COLOURS))


def test_the_list_says_all_that_the_picture_shows():
    land = Land.blank(8, 8)
    land.sites[Hex(2, 2)] = Site("fort", "Grey Keep")
    land.terrain[Hex(4, 1)] = "forest"
    land.lay_road(Hex(2, 2), Hex(2, 3))
    crowd = [Banner(Hex(2, 2), f"Army {n}", RED, "own") for n in range(5)]
    chart = draw(Picture(land, owners={Hex(2, 2): RED}, banners=crowd))
    assert chart.key.sites()[0].about == "Fort, held by The Reds. Plain, road. Roads lead south."
    assert [line.about for line in chart.key.forces()] == ["Yours. At Grey Keep."] * 5
    assert chart.key.rows()[0] == "1-3 plain; 4 forest; 5-8 plain"
    assert [flag.badge for flag in chart.flags] == ["", "", "+2"]


def test_a_ring_is_outlined_inside_and_out():
    assert sorted(map(len, outlines(Hex(4, 4).around()))) == [6, 18]


def test_painting_changes_the_drawing_that_is_kept(busy):
    land = busy.land.copy()
    land.terrain[Hex(9, 9)] = "desert"
    assert draw(replace(busy, land=land)).scenery != draw(busy).scenery
