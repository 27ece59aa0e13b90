"""A draft's boards as structures, and the assets of any structure."""
