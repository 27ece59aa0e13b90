"""From the layers of a draft to proposals: the rules, Algorithm 1 and the scorer."""
