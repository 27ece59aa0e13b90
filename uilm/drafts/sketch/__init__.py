"""Sketch files: the archive, its records, symbols, and the writer."""
