"""Random leagues of warbands, for `simulate`, `demo` and `bench`."""

from functools import partial

from campaign.leagues.games import BENCHMARKS, DEMOS, SIMULATIONS
from exploration.simulation import bench, demo, season

SIMULATIONS["warband"] = season.simulate
BENCHMARKS.update(pages=bench.bench_pages, large=bench.bench_large)
DEMOS.update({setting: partial(demo.make_demo, setting) for setting in demo.CASTS})
