"""Train the agent of notebooks/reef/train.ipynb for longer, with that page's code, and save it."""

import json
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "notebooks" / "reef" / "train.ipynb"
FILE = ROOT / "tentacles_nb" / "reef" / "learner.json"
RIVALS = ["gentle"] * 2 + ["greedy"] * 10 + ["builder"] * 10


def page_code():
    """All that the cells with the tag `learner` define."""
    names = {}
    for cell in json.loads(PAGE.read_text(encoding="utf-8"))["cells"]:
        if "learner" in cell["metadata"].get("tags", ()):
            exec("".join(cell["source"]), names)
    return names


def session(page, weights, number):
    """The weights after this session, counted from 0. Once it can play, it takes smaller steps."""
    pace = {} if RIVALS[number] == "gentle" else {"step": 0.07, "fade": 0.001}
    return page["train"](weights, RIVALS[number], number, **pace)


if __name__ == "__main__":
    page, lines = page_code(), []
    weights = page["UNTRAINED"]
    for number, rival in enumerate(RIVALS):
        weights = session(page, weights, number)
        lines.append(json.dumps({"rival": rival, "weights": weights.tolist()}))
        print(f"Session {number + 1} of {len(RIVALS)}, against {rival}", flush=True)
    FILE.write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8", newline="\n")
