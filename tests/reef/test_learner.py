"""The weights that "Train an agent" loads. The page itself checks the first two sessions."""

import json
import runpy

import numpy as np

from support.documents import ROOT

TOOL = runpy.run_path(ROOT / "tools" / "train_learner.py")


def test_the_page_s_code_makes_the_agent_on_its_board_from_the_session_before():
    saved = json.loads(TOOL["FILE"].read_text(encoding="utf-8"))
    assert [session["rival"] for session in saved] == TOOL["RIVALS"]
    before, played = (np.array(saved[number]["weights"]) for number in (10, 11))
    assert np.allclose(TOOL["session"](TOOL["page_code"](), before, 11), played, atol=0.01)
