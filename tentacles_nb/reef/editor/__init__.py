"""The page on which a position is set up, played on from, and made into an exercise."""
