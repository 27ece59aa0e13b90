"""Training the scorer that `fusion.layers.scoring` applies to sets of layers."""
