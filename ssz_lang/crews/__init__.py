"""Crew files: `file` reads the YAML, and `muster` finds what its words name in the ruleset."""
