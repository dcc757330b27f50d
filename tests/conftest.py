from pathlib import Path

import pytest
from hypothesis import settings

from sweeper import i18n

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

SAMPLES = Path(__file__).resolve().parents[2] / "shared" / "samples"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty data directory and English, so that no test meets the real ones."""
    monkeypatch.setenv("SWEEPER_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    i18n.set_language("en")
    return tmp_path / "home"


@pytest.fixture
def samples():
    """Other people's files, which are no part of the project."""
    if not SAMPLES.is_dir():
        pytest.skip("the sample files are not beside this checkout")
    return SAMPLES
