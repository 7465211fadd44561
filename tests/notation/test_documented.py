"""The examples in the docs give what the docs say."""

import hashlib
import json
import re
import shlex
from pathlib import Path

from paperfleet.notation.reader import read_record
from paperfleet.notation.verdicts import seals_to_json
from tests.support.records import refusal, replayed

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.S)


def test_the_record_format():
    clean, house, typed, bad = blocks("records.md", "text")
    result, house_result, error = map(json.loads, blocks("records.md", "json"))
    assert replayed(clean) == replayed(typed) == result
    assert replayed(house) == house_result
    assert refusal(read_record, bad).as_json() == error


def test_the_sealed_game_and_its_hash():
    [record], [verdict] = blocks("paper.md", "text"), blocks("paper.md", "json")
    assert seals_to_json(read_record(record)) == json.loads(verdict)
    recipe = blocks("paper.md", "sh")[-1]
    lines = shlex.split(recipe.replace("\\\n", "").partition("|")[0])[2:]
    digest = hashlib.sha256("".join(f"{line}\n" for line in lines).encode()).hexdigest()
    assert f"# {digest[:40]}…" in recipe
    assert all(line in record for line in lines[1:])
