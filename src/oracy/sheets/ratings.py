"""People's ratings, and the scale that they are on."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from oracy.core.errors import SheetError, UsageError
from oracy.core.scale import Scale
from oracy.core.units import Values
from oracy.sheets.numbers import BLANKS, check_commas, number
from oracy.sheets.reading import Sheet

CEFR = ("pre-A1", "A1", "A2", "B1", "B2", "C1", "C2")
_CEFR_LABEL = re.compile(r"(pre.?a1|a0|[abc][12])(\+|-|[._][0-9])?")
# Marks for a response that could not be rated, such as TD for a technical difficulty.
CODES = frozenset("td ns nr nsc ot ne x u abs absent missing unscorable nonscorable".split())
RARE = 0.05  # of the ratings; fewer than this are taken for slips of the hand
# 0 is a real score on long scales, and a mark for "no response" under short ones such as 1-4.
LONG_SCALE = 10


@dataclass(frozen=True)
class Ratings:
    values: Values  # a row for each response and a column for each rater, NaN where there is none
    scale: Scale
    unrated: dict[int, str]  # why each row that the first rater left without a score has none


def parse_scale(text: str) -> tuple[Scale, bool]:
    """ "1:4", "0:9:0.5" or "low,mid,high", and whether the step was given."""
    bounds = [number(part.strip()) for part in text.split(":")]
    if ":" not in text and len(labels := tuple(map(str.strip, text.split(",")))) > 1:
        if all(labels) and len(set(map(str.casefold, labels))) == len(labels):
            return Scale(1, len(labels), 1, labels), True
    elif len(known := [bound for bound in bounds if bound is not None]) == len(bounds) in {2, 3}:
        scale = Scale(known[0], known[1], known[2] if len(known) == 3 else 1.0)
        steps = (scale.high - scale.low) / scale.step if scale.step > 0 else 0
        if steps > 0 and (len(known) == 2 or math.isclose(steps, round(steps))):
            return scale, len(known) == 3
    raise UsageError(
        f"{text!r} is no scale. Write MIN:MAX, or MIN:MAX:STEP with a step that divides the "
        "range, or labels from the lowest up, such as fail,pass,merit."
    )


def read_ratings(sheet: Sheet, columns: Sequence[str], scale: str | None = None) -> Ratings:
    """`columns` hold one rater each. Without `scale`, the ratings show it."""
    given, has_step = parse_scale(scale) if scale else (None, False)
    counts = Counter(cell for column in columns for cell in sheet.columns[column])
    labels = given.labels if given else _cefr_labels(counts)
    meanings = _meanings(sheet, columns, counts, labels)
    rated = {cell: value for cell, value in meanings.items() if value is not None}
    if not rated:
        raise SheetError(f"{sheet.path} has no ratings in column {columns[0]}.")
    weights = Counter[float]()
    for cell, value in rated.items():
        weights[value] += counts[cell]
    found = given or (Scale(1, len(labels), 1, labels) if labels else _inferred(weights))
    if not found.labels and not has_step:
        found = Scale(found.low, found.high, _step(weights, found))
    problems = dict(_problems(weights, found, is_given=given is not None))
    for cell, value in rated.items():
        if value == 0 < found.low:
            meanings[cell] = None
        elif problem := problems.get(value):
            raise SheetError(f"{_first_place(sheet, columns, cell)}: {cell} {problem}")
    values = np.array([[meanings[cell] for cell in sheet.columns[c]] for c in columns], float).T
    unrated = {
        at: "has no rating" if cell.casefold() in BLANKS else f"is marked {cell}: not scorable"
        for at, cell in enumerate(sheet.columns[columns[0]])
        if meanings[cell] is None
    }
    return Ratings(values, found, unrated)


def _meanings(
    sheet: Sheet, columns: Sequence[str], counts: Counter[str], labels: Sequence[str]
) -> dict[str, float | None]:
    """What each distinct cell counts as, or None where it is no score."""
    places = {_squeezed(label): float(at) for at, label in enumerate(labels, 1)}
    meanings = {cell: places.get(_squeezed(cell)) if labels else number(cell) for cell in counts}
    for cell in (cell for cell, value in meanings.items() if value is None):
        if cell.casefold() not in BLANKS and _squeezed(cell) not in CODES and number(cell) != 0:
            expected = f"one of {', '.join(labels)}" if labels else "a number"
            raise SheetError(
                f"{_first_place(sheet, columns, cell)}: {cell!r} is not {expected}, or a code such "
                "as TD for a response with no score. For labels of your own, give --scale."
            )
    for column in columns if not labels else ():
        check_commas(sheet, column, list(set(sheet.columns[column])))
    return meanings


def _squeezed(label: str) -> str:
    return "".join(label.split()).casefold()


def _cefr_labels(counts: Counter[str]) -> tuple[str, ...]:
    """The levels in use, with any whole level that lies between them."""
    matches = {cell: m for cell in counts if (m := _CEFR_LABEL.fullmatch(_squeezed(cell)))}
    numeric = sum(count for cell, count in counts.items() if number(cell))
    if sum(counts[cell] for cell in matches) <= numeric:
        return ()
    order = {}
    for match in matches.values():
        level = CEFR.index(match[1].upper()) if match[1].upper() in CEFR else 0
        finer = {"-": -1, "": 0, "+": 10}.get(match[2] or "")
        order[match[0].upper().replace("PRE", "pre")] = (
            level,
            int(match[0][-1]) if finer is None else finer,
        )
    levels = {level for level, _ in order.values()}
    order |= {CEFR[at]: (at, 0) for at in range(min(levels), max(levels)) if at not in levels}
    return tuple(sorted(order, key=order.__getitem__))


def _inferred(weights: Counter[float]) -> Scale:
    values = sorted(weights)
    if values[0] == 0 and len(values) > 2 and values[1] >= 1:
        is_score = values[-1] >= LONG_SCALE and values[1] <= values[-1] / 5
        values = values if is_score else values[1:]
    return Scale(float(math.floor(values[0])), float(math.ceil(values[-1])))


def _step(weights: Counter[float], scale: Scale) -> float:
    """Whole or half points. Ratings that keep to neither are raters' means, of whole points."""
    if scale.high - scale.low <= 1 and any(value % 0.5 for value in weights):
        return 0.1
    marks = [scale.low, scale.high, *weights]
    return 0.5 if any(mark % 1 for mark in marks) and not any(m % 0.5 for m in marks) else 1.0


def _problems(
    weights: Counter[float], scale: Scale, *, is_given: bool
) -> Iterator[tuple[float, str]]:
    rare = RARE * weights.total()
    between = sum(count for value, count in weights.items() if _is_between(value, scale))
    ordered = sorted(value for value in weights if value >= scale.low)
    ends = ordered[:2] + ordered[-2:]  # whichever value is left out, the extremes are among these
    for value, count in weights.items():
        if not scale.low <= value <= scale.high:
            yield value, f"is not on the scale, which runs {scale}."
        elif count >= rare:
            continue
        elif is_given:
            if between < rare and _is_between(value, scale):
                yield value, f"is not on the scale, {scale}."
        elif not scale.labels and (value <= scale.low + 1 or value >= scale.high - 1):
            others = [other for other in ends if other != value]
            low, high = min(others, default=value), max(others, default=value)
            if 0 < high - low < max(value - high, low - value) or value < 0 < low:
                span = f"{low:g} to {high:g}"
                yield value, f"lies far from the other ratings ({span}). Mend it, or give --scale."


def _is_between(value: float, scale: Scale) -> bool:
    steps = (value - scale.low) / scale.step
    return abs(steps - round(steps)) > 1e-6


def _first_place(sheet: Sheet, columns: Sequence[str], cell: str) -> str:
    column = next(column for column in columns if cell in sheet.columns[column])
    return sheet.place(sheet.columns[column].index(cell), column)
