"""Changes to a campaign. Each takes an `Operation`, checks permission, and logs what it did."""
