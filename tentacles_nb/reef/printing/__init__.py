"""Print and play: the cards on paper, for a real table."""
