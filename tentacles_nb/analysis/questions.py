"""Where notebooks find the parts of a question page. They are screens, so `studio` has them."""

from tentacles_nb.studio.questions import Guess, say, sliders, with_levels

__all__ = ["Guess", "say", "sliders", "with_levels"]
