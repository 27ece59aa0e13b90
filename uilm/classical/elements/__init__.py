"""Foreground analysis: from ink to words, graphics and pictures, and their tree."""
