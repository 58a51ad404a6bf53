import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def surroundings(monkeypatch, tmp_path):
    """Child processes import this checkout's package, and embeddings are cached apart from the user's."""
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "python"), prepend=os.pathsep)
    monkeypatch.setenv("ZSLAB_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def command():
    """Runs the `zslab` that `cargo xtask test` built, and gives what it printed."""

    def run(*arguments):
        return subprocess.run([ROOT / "target/tested/zslab", *arguments], check=True, capture_output=True).stdout

    return run
