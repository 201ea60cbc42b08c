"""The rules pages' contents, made from a pack. Each game has its own sections."""
