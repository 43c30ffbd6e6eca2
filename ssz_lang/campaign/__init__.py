"""Campaigns: games joined by exits, with crews that carry their scars and their finds between them."""
