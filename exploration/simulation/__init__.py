"""Random leagues of warbands, for `simulate`, `demo` and `bench`."""
