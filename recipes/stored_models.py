"""Write the small models that every later release must open, with the scores that they give.

Run this once for each new format, and never again for an old one.
"""

import json
from pathlib import Path

import oracy
from oracy.learning.file import FORMAT
from oracy.learning.kinds import KINDS
from recipes.corpora import Folders
from recipes.sheets import speechocean_sheet

ROOT = Path(__file__).parent.parent
HOME = ROOT / "tests" / "stored" / f"format-{FORMAT}"
SAMPLE = ROOT / "examples" / "synthetic-answer.opus"
EVERY = 30  # training sentence


def main(folders: Folders) -> None:
    sheet, expected = speechocean_sheet(folders, "train", EVERY), {}
    for kind in KINDS:
        training = oracy.train(sheet, kind=kind, score="total", scale="0:10")
        training.save(HOME / f"{kind}.oracy")
        result = oracy.Scorer(training.model).score(SAMPLE)
        expected[kind] = {
            "score": round(result.score, 3),
            "margin": round(training.model.margin, 3),
        }
    (HOME / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")


if __name__ == "__main__":
    main(Folders.from_command_line(__doc__))
