"""The rules pages' contents, made from a pack. Each game registers its own sections."""
