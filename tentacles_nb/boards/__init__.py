"""A game on a screen: the match, what each game draws, and the clicks that become moves."""
