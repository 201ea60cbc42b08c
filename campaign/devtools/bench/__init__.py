"""What `wyrdledger bench` measures pages with. Each game brings its own data."""
