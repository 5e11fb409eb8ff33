from .bench import workshop
from .play import play_page
from .unfinished import unfinished_games
from .viewer import example, replay

__all__ = ["example", "play_page", "replay", "unfinished_games", "workshop"]
