"""The expert's step: which features a model may use, and which way each should count."""

from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path
from typing import Literal, Self

import msgspec

from oracy.core.errors import UsageError
from oracy.features import FEATURES, Construct
from oracy.learning.catalogue import PRESETS, construct_of, is_learnt
from oracy.learning.table import STATES
from oracy.learning.terms import TEXT, VERBATIM_TEXT

Transform = Literal["raw", "sqrt", "log"]
GROUPS = [*(construct.value for construct in Construct), *PRESETS, TEXT, VERBATIM_TEXT, STATES]


class Choices(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Each list holds features, or whole groups of them."""

    only: list[str] | None = None
    include: list[str] = []
    exclude: list[str] = []
    direction: dict[str, Literal["higher", "lower"]] = {}
    transform: Transform | dict[str, Transform] = {}

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            return msgspec.toml.decode(path.read_text("utf-8-sig"), type=cls)
        except (OSError, ValueError, msgspec.MsgspecError) as error:
            raise UsageError(f"{path} cannot be read as a choice of features: {error}.") from error

    def check(self, columns: Collection[str]) -> None:
        """`columns` are the features at hand."""
        singles = [*self.direction, *(self.transform if isinstance(self.transform, dict) else [])]
        lists = [*(self.only or []), *self.include, *self.exclude]
        aliases = {one.alias: name for name, one in FEATURES.items() if one.alias}
        for names, known in [(singles, [*columns]), (lists, [*columns, *GROUPS])]:
            for name in (name for name in names if name not in known and not is_learnt(name)):
                close = aliases.get(name) or next(iter(get_close_matches(name, known)), None)
                hint = f"Did you mean {close}?" if close else "See `oracy features --list`."
                raise UsageError(f"There is no feature named {name}. {hint}")
        if both := {*self.include} & {*self.exclude}:
            raise UsageError(f"{min(both)} is both included and excluded. Choose one.")

    def among(self, names: list[str]) -> list[str]:
        return [name for name in names if self.allows(name)]

    def allows(self, name: str) -> bool:
        """Brazil's measures are used only where they are asked for."""
        if name in self.include or _is_in(name, self.exclude):
            return name in self.include
        if self.only is None:
            return self.requires(name) or construct_of(name) != Construct.INTONATION
        return _is_in(name, [*self.only, *self.include])

    def requires(self, name: str) -> bool:
        return _is_in(name, self.include)

    def text_view(self) -> str | None:
        """Fillers and pauses stay in the text unless they are left out by name."""
        if TEXT in self.exclude:
            return None
        return next((view for view in (VERBATIM_TEXT, TEXT) if self.allows(view)), None)

    def transform_of(self, name: str) -> Transform | None:
        return self.transform.get(name) if isinstance(self.transform, dict) else self.transform


def _is_in(name: str, listed: Collection[str]) -> bool:
    presets = (name in PRESETS[group] for group in listed if group in PRESETS)
    return bool(listed) and (name in listed or construct_of(name) in listed or any(presets))
