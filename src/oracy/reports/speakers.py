"""Each speaker's responses, taken together."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from oracy.core.names import folded
from oracy.core.response import Cell, Response
from oracy.core.result import TRAIT_COLUMNS, Result
from oracy.core.scale import Scale
from oracy.core.statistics import mean
from oracy.sheets.writing import write_rows

COLUMNS = ("speaker", "responses", "scored", "score", "level", *TRAIT_COLUMNS, "human_score")


class Speakers:
    """A response with no score does not count towards the mean."""

    def __init__(self, scale: Scale | None) -> None:
        self._scale, self._rows = scale, defaultdict[str, list[dict[str, Cell]]](list)

    def add(self, response: Response, result: Result) -> None:
        name = response.speaker or response.id
        rating = response.extras.get("human_score") if result.score is not None else None
        self._rows[folded(name)].append(
            {"speaker": name, "score": result.score, **result.trait_columns, "human_score": rating}
        )

    def write(self, path: Path) -> None:
        write_rows(path, COLUMNS, self._means())

    def _means(self) -> Iterator[dict[str, Cell]]:
        for rows in self._rows.values():
            means = {
                name: mean(value for row in rows if isinstance(value := row[name], float))
                for name in ("score", *TRAIT_COLUMNS, "human_score")
            }
            level = (
                self._scale.level(score)
                if self._scale and (score := means["score"]) is not None
                else None
            )
            counts = {
                "responses": len(rows),
                "scored": sum(row["score"] is not None for row in rows),
            }
            yield {"speaker": rows[0]["speaker"], **counts, **means, "level": level}
