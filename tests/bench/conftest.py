"""Benchmarks print their figures, and fail if one misses its target."""

import os
from pathlib import Path

import pytest


@pytest.fixture
def report(capsys):
    def show(text):
        with capsys.disabled():
            print(f"\n{text}", end=" ")

    return show


@pytest.fixture
def given_file():
    """Return a function that gives the file which an environment variable names, or skips the
    test."""

    def find(variable):
        if not os.environ.get(variable):
            pytest.skip(f"set {variable}=FILE: docs/figures.md says what it holds")
        return Path(os.environ[variable])

    return find
