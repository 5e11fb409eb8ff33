"""The examples in the README and the manual."""

import doctest
import re
import tomllib

import pytest

from support.documents import MANUAL, ROOT
from tentacles_nb.core.protocol import play_all
from tentacles_nb.course.model import Exercise

WITH_EXAMPLES = [path for path in MANUAL if ">>>" in path.read_text(encoding="utf-8")]


@pytest.mark.parametrize("path", WITH_EXAMPLES, ids=lambda path: path.name)
def test_the_examples_run_as_shown(path):
    result = doctest.testfile(str(path), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_the_example_exercise_works():
    text = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    ((name, table),) = tomllib.loads(re.search(r"(?s)```toml\n(.*?)```", text)[1]).items()
    exercise = Exercise("reef", "01-offers", name, **table)
    assert exercise.check(play_all(exercise.start, exercise.solution))
    assert not exercise.check(exercise.start)
