"""Data sets, generated data, and the training of the models."""
