import pytest

import tentacles_nb as tn
from tentacles_nb import games


@pytest.mark.parametrize(
    ("name", "bot"), [(name, bot) for name in games.NAMES for bot in tn.bots.names(name)]
)
def test_a_bot_says_why_it_has_no_move(name, bot):
    choose, over = tn.bots.make(name, bot, 0).choose, tn.analysis.simulate(name, games=1).game(0)
    start = over.setup.start()
    with pytest.raises(tn.IllegalMove, match="over"):
        choose(over.view(0))
    with pytest.raises(tn.IllegalMove, match="spectator"):
        choose(start.view(None))
    with pytest.raises(tn.SetupError, match="takes a view"):
        choose(start)
