"""Fusing the classical and the learned evidence of a bare screenshot."""
