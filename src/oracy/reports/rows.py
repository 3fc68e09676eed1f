"""Results as the rows of an output file."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from oracy.core.response import Cell, Response
from oracy.core.result import TRAIT_COLUMNS, Result
from oracy.features import FEATURES
from oracy.sheets.writing import write_lines, write_table

SCORES = ("id", "status", "reason", "message", "score", "interval", "level", "traits")
GROUNDS = ("explanation", "evidence")
EVERYTHING = (*SCORES, "transcript", "model", *GROUNDS, "features", "words")
FEATURES_ONLY = ("id", "status", "reason", "message", "features")
# The columns that a nested field becomes.
_SPREAD = {
    "interval": ["interval_low", "interval_high"],
    "traits": list(TRAIT_COLUMNS),
    "features": list(FEATURES),
    "words": [],
}


def columns_of(fields: Iterable[str]) -> list[str]:
    return [column for field in fields for column in _SPREAD.get(field, [field])]


COMPUTED = frozenset([*EVERYTHING, *columns_of(EVERYTHING)])


def write_results(
    path: Path,
    responses: Sequence[Response],
    results: Iterable[Result],
    fields: Sequence[str],
    drafts: Path,
) -> None:
    """The results' `fields`, with each response's own columns."""
    names = _output_names(dict.fromkeys(name for r in responses for name in r.extras))

    def passed(response: Response) -> dict[str, Cell]:
        audio = Response.of(response.audio.absolute()).id if response.audio else None
        return {"audio": audio} | {new: response.extras.get(name) for name, new in names.items()}

    def line_of(result: Result) -> dict[str, Any]:
        line = result.to_dict(words=as_lines and "words" in fields)
        return {name: value for name, value in line.items() if name in fields}

    as_lines = path.suffix.lower() == ".jsonl"
    lines = (
        line_of(result) | passed(response)
        for response, result in zip(responses, results, strict=True)
    )
    if as_lines:
        write_lines(path, lines, drafts)
    else:
        # The hundred-odd features go last, where they hide nothing.
        front = columns_of(field for field in fields if field != "features")
        write_table(
            path, [*front, "audio", *names.values(), *FEATURES], map(_flatten, lines), drafts
        )


def write_sheet(path: Path, lines: Iterable[dict[str, Any]]) -> None:
    """Of results that are already in the form of `Result.to_dict`."""
    front = columns_of(field for field in EVERYTHING if field != "features")
    write_table(path, [*front, *FEATURES], map(_flatten, lines))


def _output_names(extras: Iterable[str]) -> dict[str, str]:
    names = {name: name for name in extras}
    for name in names:
        if name.casefold() in COMPUTED:
            while names[name] in names or names[name].casefold() in COMPUTED:
                names[name] = f"input_{names[name]}"
    return names


def _flatten(line: dict[str, Any]) -> dict[str, Cell]:
    interval = zip(_SPREAD["interval"], line.get("interval") or (), strict=False)
    traits = {f"trait_{name}": value for name, value in line.get("traits", {}).items()}
    parts = (
        line.get("explanation")
        and {"base": line["explanation"]["base"]} | line["explanation"]["constructs"]
    )
    grounds = {
        "explanation": "; ".join(f"{name} {part:.2f}" for name, part in (parts or {}).items()),
        "evidence": "; ".join(
            f"{name}: {value}" for name, value in (line.get("evidence") or {}).items()
        ),
    }
    texts = {name: text or None for name, text in grounds.items()}
    return {**line, **dict(interval), **traits, **texts, **line["features"]}
