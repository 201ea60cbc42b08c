"""Random wars, for `simulate`, `demo` and `bench`."""
