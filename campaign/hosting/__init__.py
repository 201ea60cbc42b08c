"""Running the site on a machine: its environment, its start and stop, and the server."""
