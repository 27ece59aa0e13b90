"""Training the scorer that `fusion.scoring` applies to sets of layers."""
