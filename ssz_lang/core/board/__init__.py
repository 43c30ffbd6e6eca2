"""The table in inches: shapes, sight, routes and placement."""
