"""Background analysis: grounds, and the regions that lie over them."""
