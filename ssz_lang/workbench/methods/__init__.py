"""What the page may ask for: `MODULE.NAME` is the function of that name, if it is marked `@method`."""
