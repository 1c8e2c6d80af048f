from pathlib import Path

import pytest


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """Make an empty folder the current one, and return its relative path."""
    (tmp_path / "desk").mkdir()
    monkeypatch.chdir(tmp_path / "desk")
    return Path()
