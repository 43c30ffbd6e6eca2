"""Self-contained HTML pages and SVG drawings."""
