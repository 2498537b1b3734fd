"""What docs/compatibility.md promises is still so. Add to `promised`, but never change a line."""

import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from speedcards.cli import app
from tests.compatibility.facts import FACTS

HERE = Path(__file__).parent
PAGE = (HERE.parents[1] / "docs" / "compatibility.md").read_text(encoding="utf-8")


def promised(name):
    return (HERE / "promised" / f"{name}.txt").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("name", FACTS)
def test_every_promised_fact_is_still_true(name):
    true = set(FACTS[name]())
    assert [fact for fact in promised(name) if fact not in true] == []


@pytest.mark.parametrize("module", ["speedcards", "speedcards.client", "speedcards.zoo"])
def test_the_page_lists_exactly_the_promised_names(module):
    found = (re.fullmatch(rf"{module}\.(\w+)( = .*)?", fact) for fact in promised("python"))
    names = re.search(rf"^\| \[`{module}`.*?\|(.*)", PAGE, re.MULTILINE)[1]
    assert set(re.findall(r"`(\w+)`", names)) == {each[1] for each in found if each}


def test_the_page_lists_exactly_the_promised_options():
    found = (re.match(r"(speed(?: \w+)?) (--[\w-]+)", fact) for fact in promised("commands"))
    listed = {
        (command, option)
        for command, options in re.findall(r"^\| `(speed(?: [a-z]+)?)[` ].*?\|(.*)", PAGE, re.M)
        for option in re.findall(r"--[\w-]+", options)
    }
    assert listed == {each.groups() for each in found if each}


def test_the_arenas_json_keeps_its_fields():
    result = CliRunner().invoke(app, "arena level8 level1 --rounds 2 --seed 1 --json")
    shapes = {
        name: [type(item) for item in value] if isinstance(value, list) else type(value)
        for name, value in json.loads(result.stdout).items()
    }
    first = dict.fromkeys(("seed", "rounds", "draws", "blocked"), int)
    pairs = {"bots": str, "wins": int, "shares": float, "intervals": list, "seconds_a_play": float}
    first |= {name: [kind] * 2 for name, kind in pairs.items()}
    assert {name: shapes.get(name) for name in first} == first


@pytest.mark.parametrize("name", ["bot", "daily", "quick"])
def test_a_record_of_the_first_version_is_still_true(name):
    record = HERE.parent / "fixtures" / "data-0001" / f"{name}.json"
    assert CliRunner().invoke(app, ["verify", str(record)]).exit_code == 0


@pytest.mark.parametrize("name", ["sprint", "japanese", "house-rules"])
def test_a_version_2_record_still_verifies(name):
    record = HERE.parent / "fixtures" / "record-2" / f"{name}.json"
    assert CliRunner().invoke(app, ["verify", str(record)]).exit_code == 0
