"""Who belongs to a campaign, and the site admin's pages."""
