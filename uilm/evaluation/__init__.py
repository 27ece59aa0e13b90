"""Metrics, and the comparison behind `uilm bench`."""
