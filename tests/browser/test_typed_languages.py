"""A game page takes typed cells and questions in its own language, and in English."""

import json
import subprocess
from pathlib import Path

import pytest

import paperfleet.browser
from paperfleet.browser.script_translation import translated
from paperfleet.i18n import call_in_language
from paperfleet.text import excerpt
from tests.support.programs import require

SCRIPTS = Path(paperfleet.browser.__file__).parent / "static/js"
# It prints, for each text, what it reads as: shots, a cruiser's cells, and a question.
READER = """
import { answer, examples } from "./game/questions.js";
import { readShip, readShots } from "./game/typed.js";
const ships = [{ name: "cruiser", length: 3, shots: 2 }, { name: "sub", length: 2, shots: 1 }];
const rules = { base: "paper", grid: "26x26", ships, shots: "ships", reports: "ship" };
const rounds = ["Red", "Ann", "Red"].map((player, at) => (
  { round: at + 1, player, shots: [`B${at + 1}`], hits: {}, sunk: {} }
));
const you = { name: "Red", fleet: { cruiser: "D3-D5", sub: "A1-A2" } };
const view = { rules, rounds, you, players: [you, { name: "Ann" }], turn: "Ann", winners: [] };
const grid = { rows: 26, cols: 26 };
const taught = examples(view, "Ann").match(/[“„«][^“”»]+./g);
const read = (text) => {
  const shots = readShots(text, grid);
  const { cells } = readShip(text, ships[0], { grid, diagonals: true });
  return [shots.problem ?? shots.cells.join(" "), cells.join(" "), answer(text, view, "Ann")];
};
const texts = JSON.parse(process.argv[2]);
console.log(JSON.stringify([taught.map(read), texts.map(read)]));
"""
QUESTIONS = [
    "Ann's cruiser",
    "row C",
    "column 3",
    "C3",
    "round 2",
    "last round",
    "my ships",
    "whose turn",
]
TYPED = {
    "es": ("C3 y Y 4 e I5", "de A1 a A3", "¿Dónde está mi submarino?"),
    "de": ("C3, Y4 und I5", "von A1 bis A3", "Was hat mein U-Boot getroffen?"),
    "fr": (
        "C3\u202f; Y4 et I5\u00a0!",
        "de A1 à A3",
        "À quel tour a-t-on touché mon sous-marin\u00a0?",
    ),
}
ENGLISH = ("C3, Y4 and I5", "from A1 to A3", "Where is my sub?")


@pytest.mark.slow
@pytest.mark.parametrize("language", TYPED)
def test_a_page_takes_what_it_shows_and_english_too(language, tmp_path):
    for script in (*SCRIPTS.glob("game/*.js"), *SCRIPTS.glob("lib/*.js")):
        (copy := tmp_path / script.relative_to(SCRIPTS)).parent.mkdir(exist_ok=True)
        copy.write_text(translated(script.read_text("utf-8"), language), "utf-8")
    (tmp_path / "package.json").write_text('{"type": "module"}')
    (tmp_path / "reader.js").write_text(READER, "utf-8")
    texts = [*QUESTIONS, *TYPED[language], *ENGLISH, "C3 y"]
    command = [require("node", "install Node.js"), tmp_path / "reader.js", json.dumps(texts)]
    taught, readings = json.loads(subprocess.check_output(command))
    read = dict(zip(texts, readings, strict=True))

    answers = [read[question][2] for question in QUESTIONS]
    assert len(set(answers) - {None}) == len(QUESTIONS)
    assert [answer for _shots, _cells, answer in taught] == answers
    for shots, ship, question in TYPED[language], ENGLISH:
        assert (read[shots][0], read[ship][1]) == ("C3 Y4 I5", "A1 A2 A3")
        assert "A1" in read[question][2]
        assert "D3" not in read[question][2]
    assert call_in_language(language, excerpt, "y") in read["C3 y"][0]
