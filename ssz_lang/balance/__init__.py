"""Plays a scenario once or many times, and sums up how it went."""
