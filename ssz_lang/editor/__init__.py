"""Support for text editors: a language server, and colouring for Pygments and TextMate."""
