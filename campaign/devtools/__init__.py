"""The commands `bench`, `demo`, `simulate` and `verbs`."""
