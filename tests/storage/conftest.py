import pytest

from sweeper.storage.history import History


@pytest.fixture
def history(home):
    with History(home) as history:
        yield history


@pytest.fixture
def other(tmp_path):
    with History(tmp_path / "other") as history:
        yield history
