"""Reading and writing tables, for the editor and for rosters."""
