"""The design report: what a set of rules and cards is like to play, as far as bots can tell."""
