"""A game that is played by pointing."""
