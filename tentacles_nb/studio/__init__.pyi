from .designing.page import workshop
from .my_games import unfinished_games
from .play import play_page
from .viewer import example, replay

__all__ = ["example", "play_page", "replay", "unfinished_games", "workshop"]
