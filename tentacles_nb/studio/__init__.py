"""Pages for your own files: the replay viewer and the card workshop.

Each game's module here has its example game, its all-seeing view and the workshop's trials.
"""

from tentacles_nb.studio.bench import workshop
from tentacles_nb.studio.viewer import example, replay

__all__ = ["example", "replay", "workshop"]
