"""An answer that is mostly in another language."""

from oracy.filters.case import Case, Objection
from oracy.language.frequency import rank
from oracy.language.identity import foreign_windows

COMMON_RANK = 5000
LEAST_TYPED_LETTERS = 25
ADVICE = "Answer in English."


def non_english(case: Case) -> Objection | None:
    windows = foreign_windows(case.response)
    return _by_ear(case, windows) if windows else _by_eye(case)


def _by_ear(case: Case, windows: list[tuple[float, float]]) -> Objection | None:
    speech = sum(seconds for seconds, _ in windows)
    foreign = sum(seconds for seconds, chance in windows if chance > case.limits.foreign_chance)
    if foreign <= case.limits.most_foreign_share * speech:
        return None
    chances = ", ".join(f"{chance:.2f}" for _, chance in windows)
    message = f"{foreign / speech:.0%} of the speech sounds like another language. {ADVICE}"
    return Objection(
        "non_english", message, {"share": round(foreign / speech, 2), "windows": chances}
    )


def _by_eye(case: Case) -> Objection | None:
    """For a person's transcript."""
    words = [word.text for word in case.response.spoken_words]
    common = sum(rank(word) <= COMMON_RANK for word in words)
    is_typed = all(window.english is None for window in case.response.windows)
    if (
        not is_typed
        or len("".join(words)) < LEAST_TYPED_LETTERS
        or common >= case.limits.least_common_share * len(words)
    ):
        return None
    message = (
        f"Only {common} of the transcript's {len(words)} words are common in English. {ADVICE}"
    )
    return Objection("non_english", message, {"common_share": round(common / len(words), 2)})
