"""What a notebook shows of an error that bad input caused."""

import sys
from copy import copy
from traceback import walk_tb
from types import TracebackType


def learners_traceback(error: Exception) -> list[str]:
    """The user's own lines and the message, as IPython draws them, without this package's."""
    own = None
    for frame, line in reversed(list(walk_tb(error.__traceback__))):
        if not frame.f_globals.get("__name__", "").startswith(("tentacles_nb.", "IPython.")):
            own = TracebackType(own, frame, frame.f_lasti, line)
    shown = copy(error)
    if not isinstance(error.__cause__, ValueError):  # Else its words are in this one's already.
        shown.__cause__ = error.__cause__
    drawer = sys.modules["IPython"].get_ipython().InteractiveTB
    return list(drawer.structured_traceback(type(error), shown, own, tb_offset=0))
