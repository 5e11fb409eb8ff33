import pytest

from tentacles_nb.tables.store import Store


@pytest.fixture
def connect(tmp_path):
    """Open one more connection to the test's store."""
    opened = []

    def another():
        opened.append(Store(tmp_path))
        return opened[-1]

    yield another
    for store in opened:
        store.close()
