"""What a game is: the protocol, errors, rules as data, shuffles and the trail of moves."""
