"""Text to tree: `lines` finds the indentation, `parser` runs `grammar.lark`, `builder` makes `tree` nodes."""
