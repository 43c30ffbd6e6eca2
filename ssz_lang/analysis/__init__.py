"""Checks a parsed script's names and types, and makes of it definitions and a `plan` for each rule."""
