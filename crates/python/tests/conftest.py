import os
import subprocess
from pathlib import Path

import pytest

import navbake


@pytest.fixture
def yard():
    """A box, with a gate on the short way round it."""
    return {
        "boundary": [[0, 0], [20, 0], [20, 10], [0, 10]],
        "obstacles": [[[8, 1], [12, 1], [12, 7], [8, 7]]],
        "doors": [{"name": "gate", "polygon": [[9, 7], [11, 7], [11, 10], [9, 10]]}],
        "markers": [{"name": "spawn", "at": [2, 5]}],
    }


@pytest.fixture
def nav(yard):
    return navbake.bake(yard, editable=True)


@pytest.fixture
def field():
    boundary = [[0, 0], [20, 0], [20, 10], [0, 10]]
    return navbake.bake({"boundary": boundary}, radius=0.25, editable=True)


@pytest.fixture(scope="session")
def repository():
    return Path(__file__).parents[3]


@pytest.fixture(scope="session")
def tool(repository):
    """Runs the `navbake` command. NAVBAKE may name a built one, which saves building it."""
    manifest = f"--manifest-path={repository / 'Cargo.toml'}"
    cargo = ["cargo", "run", "-q", manifest, "-p", "navbake-cli", "--"]
    command = [os.environ["NAVBAKE"]] if "NAVBAKE" in os.environ else cargo

    def run(*arguments):
        return subprocess.run(
            [*command, *map(str, arguments)], capture_output=True, text=True, check=False
        )

    return run
