"""One response's report, and the class's."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from jinja2 import Environment, StrictUndefined

from oracy.audio.decode import read_audio
from oracy.core.html import templates_of
from oracy.core.response import Response
from oracy.core.result import TRAITS, Result
from oracy.core.scale import Scale
from oracy.core.units import FRAME_RATE, Seconds
from oracy.features.pauses import LONG_PAUSE
from oracy.feedback.advice import GRAMMAR, advice_for
from oracy.feedback.influences import influences_on
from oracy.feedback.sound import sound_uri
from oracy.feedback.timeline import strips_of
from oracy.filters.sharing import SharedPassages
from oracy.scoring.default import NAME

ASSETS = Path(__file__).parent / "templates"
DEFAULT_SCALE = Scale(0, 100)
BINS = 10
MOST_SHARED = 200


@dataclass(frozen=True)
class Pages:
    scale: Scale | None = None  # a trained model's
    channel: int | None = None

    def report(self, response: Response, result: Result, template: str = "report.html") -> str:
        """With the recording inside it. report.html is the part that a whole page holds."""
        analysis = result.analysis
        heard = analysis if analysis and analysis.has_audio else None
        samples = (
            read_audio(Path(response.audio), self.channel) if heard and response.audio else None
        )
        return self._render(
            template,
            result=result,
            prompt=response.prompt_text,
            sound=sound_uri(samples) if samples is not None and len(samples) else None,
            pauses={p.end: p for p in heard.pauses if p.duration >= LONG_PAUSE} if heard else {},
            strips=list(strips_of(heard)) if heard and heard.words else [],
            advice=advice_for(result),
            influences=influences_on(result),
            is_default=result.model == NAME,
        )

    def overview(self, rows: Sequence[tuple[str, Result]], shared: SharedPassages) -> str:
        """Each result with the address of its page."""
        results = [result for _, result in rows]
        spreads = [
            _spread("score", [result.score for result in results], self.scale or DEFAULT_SCALE)
        ]
        spreads += [
            _spread(name, [r.traits[name] for r in results], DEFAULT_SCALE) for name in TRAITS
        ]
        return self._render(
            "class.html",
            rows=rows,
            spreads=list(filter(None, spreads)),
            shared=shared.longest(MOST_SHARED),
            shared_count=len(shared),
        )

    def _render(self, template: str, **values: Any) -> str:
        common = {"scale": self.scale or DEFAULT_SCALE, "figure": "%.2f" if self.scale else "%.0f"}
        return _templates().get_template(template).render(**common, **values)


def _spread(name: str, values: Sequence[float | None], scale: Scale) -> dict[str, Any] | None:
    if not (known := [value for value in values if value is not None]):
        return None
    counts = np.histogram(known, BINS, (scale.low, scale.high))[0].tolist()
    return {"name": name, "counts": counts, "median": median(known), "scale": scale}


def _clock(seconds: Seconds) -> str:
    return "{}:{:02}".format(*divmod(int(seconds), 60))


@cache
def _templates() -> Environment:
    templates = templates_of("oracy.feedback")
    templates.undefined = StrictUndefined
    templates.filters |= {
        "clock": _clock,
        "title_of": lambda name: name.replace("_", " ").capitalize(),
    }
    templates.globals |= {"TRAITS": TRAITS, "GRAMMAR": GRAMMAR, "FRAME_RATE": FRAME_RATE}
    return templates
