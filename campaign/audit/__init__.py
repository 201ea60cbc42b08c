"""The pages of the log: filters, downloads, witnesses, luck and undo."""
