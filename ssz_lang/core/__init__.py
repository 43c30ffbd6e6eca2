"""The state machine. It does no I/O, knows no game, and imports none of the other layers."""
