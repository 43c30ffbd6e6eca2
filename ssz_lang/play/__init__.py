"""A person at a terminal as a player. Nothing here knows any one ruleset."""
