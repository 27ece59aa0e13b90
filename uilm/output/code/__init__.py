"""HTML and CSS from a screen's structure."""
