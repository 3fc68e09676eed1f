"""Score folders of awkward versions of one recording: same/, unscorable/ and broken/ in each."""

import sys
from pathlib import Path

from oracy import Scorer
from recipes.corpora import RATING_OF


def main(folders: list[Path]) -> None:
    scorer = Scorer(cache=False)
    for folder in folders:
        paths = sorted(folder.glob("*/*"))
        results = dict(zip(paths, scorer.score_many(paths), strict=True))
        original, moves = results[folder / "same" / "original.wav"], {}
        for path, result in results.items():
            if path.parent.name == "same" and result.status == original.status:
                moves[path.name] = max(
                    abs(result.traits[t] - original.traits[t]) for t in RATING_OF
                )
            else:
                print(f"{path.parent.name}/{path.name}: {result.reason or result.score}")
        worst = sorted(moves, key=moves.get, reverse=True)[:3]
        print(
            f"{folder.name}, largest moves of any trait:", *(f"{n} {moves[n]:.1f}" for n in worst)
        )


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]])
