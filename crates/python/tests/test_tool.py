"""The package against the `navbake` command."""

import json
import warnings
from pathlib import Path

import numpy as np
import pytest

import navbake

FAULTS = Path(__file__).parents[3] / "tests" / "faults"
CASES = map(json.loads, (FAULTS / "expected.jsonl").read_text(encoding="utf-8").splitlines())
BAKES = sorted({(case["level"], *case["bake"]) for case in CASES if "bake" in case})


def as_settings(flags):
    settings = {}
    for word in flags:
        if word.startswith("--"):
            key = word[2:].replace("-", "_").replace("agent", "agents")
            values = settings.setdefault(key, [])
        else:
            values.append(word)
    return {key: it[0] if len(it) == 1 else it or True for key, it in settings.items()}


def bake_as_the_tool_reports(level, settings):
    """The file's bytes, and the lines that the tool should have printed."""
    with warnings.catch_warnings(record=True) as heard:
        warnings.simplefilter("always")
        try:
            nav = navbake.bake(level, **settings)
            content, lines = nav.to_bytes(), [f"note: {note}" for note in nav.notes]
        except (ValueError, OSError) as error:
            content, lines = None, [f"error: {error}"]
    assert all(it.category is navbake.BakeWarning and it.filename == __file__ for it in heard)
    return content, lines + [f"warning: {it.message}" for it in heard]


@pytest.mark.parametrize("words", [*BAKES, ("../cases/five-by-five.map",)], ids=" ".join)
def test_a_file_gives_the_tools_bytes_and_messages(tool, tmp_path, words):
    level, target = FAULTS / words[0], tmp_path / "level.nav"
    ran = tool("bake", level, *words[1:], "-o", target)
    content, lines = bake_as_the_tool_reports(level, as_settings(words[1:]))
    assert content == (target.read_bytes() if ran.returncode == 0 else None)
    printed = [it for it in ran.stderr.splitlines() if content or not it.startswith("note: ")]
    assert sorted("\n".join(lines).splitlines()) == sorted(printed)


def test_inspect_gives_the_tools_text(tool):
    level = FAULTS / "class-defaults.tmx"
    assert navbake.inspect(level).strip() in tool("inspect", level).stdout


def test_a_crowd_has_the_tools_tracks(tool, field, tmp_path):
    level, agents, tracks = (tmp_path / it for it in ["a.nav", "agents.jsonl", "tracks.csv"])
    starts, goals = field.random_points(40, seed=2).reshape(2, 20, 2).tolist()
    trips = zip(starts, goals, strict=True)
    agents.write_text("".join(json.dumps({"from": a, "to": b}) + "\n" for a, b in trips))
    field.save(level)
    tool("crowd", level, "--agents", agents, "--ticks", 90, "--tracks", tracks).check_returncode()
    crowd = navbake.Crowd(field)
    crowd.add(starts, goals)
    expected = np.loadtxt(tracks, np.float32, delimiter=",", skiprows=1)[:, 2:]
    assert (crowd.run(90).reshape(-1, 2) == expected).all()
