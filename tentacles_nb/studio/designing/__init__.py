"""The workshop: change the cards and the rules, and see what that does to the game."""
