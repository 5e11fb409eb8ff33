"""The examples in the README and the manual."""

import doctest

import pytest

from support.documents import MANUAL

WITH_EXAMPLES = [path for path in MANUAL if ">>>" in path.read_text(encoding="utf-8")]


@pytest.mark.parametrize("path", WITH_EXAMPLES, ids=lambda path: path.name)
def test_the_examples_run_as_shown(path):
    result = doctest.testfile(str(path), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed
