"""Turns a checked file into runnable rules, and runs games and tests with them."""
