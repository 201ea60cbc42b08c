// The rules editor. Its forms all work without this.
