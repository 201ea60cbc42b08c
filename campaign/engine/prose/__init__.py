"""Rules in plain words, for the rules pages and the editor."""
