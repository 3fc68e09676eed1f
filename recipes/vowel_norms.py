"""Write weights/vowel_norms.json: each vowel's mean duration in LibriSpeech, by oracy's aligner."""

import json
from collections import defaultdict
from statistics import fmean

from oracy.audio.windows import Recording
from oracy.core.files import WEIGHTS
from oracy.core.phones import is_vowel
from oracy.core.units import FRAME_RATE
from oracy.speech.supplied import place_transcript
from recipes.corpora import Folders
from recipes.listening import over_plans
from recipes.plans import native_plans
from recipes.remembering import remembering_recogniser
from recipes.takes import Plan


def vowels_of(plan: Plan, folders: Folders) -> list[tuple[str, float]]:
    windows = remembering_recogniser(folders).hear(Recording.of(plan.record(folders).samples))
    text = " ".join(clip.row["read_text"] for clip in plan.clips)
    return [
        (sound.symbol, (frames.stop - frames.start) / FRAME_RATE)
        for _, alignment in place_transcript(text, (hearing for hearing, _ in windows))
        for word in alignment.words
        for sound, frames in zip(word.sounds, word.phone_frames, strict=True)
        if word.located and is_vowel(sound.symbol)
    ]


def main(folders: Folders) -> None:
    plans = [plan for plan in native_plans(folders) if "degraded" not in plan.name]
    durations = defaultdict(list)
    for vowel, duration in over_plans(vowels_of, plans, folders):
        durations[vowel].append(duration)
        durations["all"].append(duration)
    norms = {vowel: round(fmean(values), 4) for vowel, values in sorted(durations.items())}
    text = json.dumps(norms, ensure_ascii=False, indent=1)
    (WEIGHTS / "vowel_norms.json").write_text(f"{text}\n", "utf-8")
    print(f"{len(durations['all'])} vowels")


if __name__ == "__main__":
    main(Folders.from_command_line(__doc__))
