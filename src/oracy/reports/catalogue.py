"""The catalogue of features, as text and as the reference page."""

from collections.abc import Iterator

from oracy.features import FEATURES, Construct, Feature


def catalogue_text() -> Iterator[str]:
    for construct in Construct:
        yield construct.upper()
        for one in _of(construct):
            direction = f"{one.better} is better" if one.better else None
            facts = filter(
                None, [one.unit, direction, one.alias and f"alias {one.alias}", one.source]
            )
            yield f"  {one.name} ({'; '.join(facts)})\n      {one.description}"


def catalogue_markdown() -> Iterator[str]:
    for construct in Construct:
        yield f"\n## {construct.capitalize()}\n"
        yield "| Name | Definition | Unit | Better | Alias | Source |"
        yield "| --- | --- | --- | --- | --- | --- |"
        for one in _of(construct):
            cells = [f"`{one.name}`", one.description, one.unit, one.better, one.alias, one.source]
            yield "| " + " | ".join(cell or "" for cell in cells) + " |"


def _of(construct: Construct) -> list[Feature]:
    return [one for one in FEATURES.values() if one.construct is construct]
