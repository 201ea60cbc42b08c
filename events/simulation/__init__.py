"""Random wars, for `simulate`, `demo` and `bench`."""

from campaign.leagues.games import BENCHMARKS, DEMOS, SIMULATIONS
from events.simulation import bench, demo, season

SIMULATIONS["map"], DEMOS[demo.SETTING], BENCHMARKS["map"] = season.simulate, demo.make_demo, bench.bench
