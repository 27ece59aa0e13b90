"""Merging files into an output folder: one file or a library, in this process, in several or on a cluster."""
