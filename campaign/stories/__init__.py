"""The chronicle, with the write-ups and pictures that players add to it."""
