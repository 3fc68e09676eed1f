"""What holds for any input. The examples are seeded, so every run tries the same ones."""

import math
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import oracy
from oracy.core.analysis import Analysis, Task, Window
from oracy.core.phones import CLASSES
from oracy.core.syntax import Sentence, Token
from oracy.core.units import FRAME_RATE
from oracy.core.words import Kind, Phone, Span, Syllable, Word
from oracy.features import FEATURES, measure
from oracy.learning.file import load_model
from oracy.learning.kinds import KINDS
from oracy.reports.textgrid import textgrid_of
from oracy.speech.align import align
from oracy.speech.text import slots_of_text
from oracy.speech.variants import accepted
from tests.answers import ADVANCED, BEGINNER, INTERMEDIATE
from tests.commands import write_sheet
from tests.sounds import RATE, SAMPLE_TEXT, hiss, save

TEXTS = st.sampled_from("I the a go cat and because so don't fav- mm today zzyzx 東京".split())
TAGS = "NN NNS VB VBD VBG MD PRP DT IN TO CC JJ RB UH".split()
RELATIONS = "nsubj obj det case mark conj cc aux cop acl:relcl ccomp parataxis nmod fixed".split()
SCORES, LOGS = st.floats(0, 100), st.floats(-500, 0)


def seeded(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


@st.composite
def words(draw, frame, is_timed):
    text, kind, syllables = draw(TEXTS), draw(st.sampled_from([Kind.WORD] * 4 + [*Kind])), []
    marks = {"interrupted": draw(st.booleans()), "ends_clause": draw(st.booleans())}
    if not is_timed:
        return Word(0, 0, text, (), kind, located=False, **marks)
    for sound in accepted(text)[0]:
        times = frame / FRAME_RATE, (frame := frame + draw(st.integers(1, 30))) / FRAME_RATE
        phone = Phone(*times, sound.symbol, draw(st.sampled_from([sound.symbol, ""])), draw(SCORES))
        syllables.append(Syllable(*times, (phone,), sound.stress))
    evidence = draw(SCORES), draw(st.booleans()), draw(st.booleans()), draw(LOGS), draw(LOGS)
    span = syllables[0].start, syllables[-1].end
    return Word(*span, text, tuple(syllables), kind, *evidence, draw(st.none() | LOGS), **marks)


@st.composite
def sentences(draw, said):
    """Any tree over these words: each hangs from one that is already in it."""
    order = draw(st.permutations(range(len(said))))
    heads = {at: draw(st.sampled_from(order[:n] or [at])) for n, at in enumerate(order)}
    tokens = []
    for at, (place, word) in enumerate(said):
        relation = "root" if heads[at] == at else draw(st.sampled_from(RELATIONS))
        how = draw(st.sampled_from(TAGS)), relation, heads[at], draw(st.floats(0, 1))
        tokens.append(Token(word.text.lower(), place, *how))
    return Sentence(tuple(tokens))


@st.composite
def analyses(draw):
    is_timed, said, frame = draw(st.sampled_from([True, True, False])), [], 0
    for _ in range(draw(st.sampled_from([0, 1, 2, 3, 8, 40]))):
        said.append(draw(words(frame + draw(st.sampled_from([0, 0, 8, 200])), is_timed)))
        frame = said[-1].frames.stop
    fluent = [(at, word) for at, word in enumerate(said) if word.kind is Kind.WORD]
    size = draw(st.integers(1, 12))
    trees = [draw(sentences(fluent[at : at + size])) for at in range(0, len(fluent), size)]
    task = Task(*(tuple(draw(st.lists(TEXTS, max_size=4))) for _ in range(2)))
    if not is_timed:
        return Analysis(0.0, tuple(said), sentences=tuple(trees), task=task)
    frames, random = (
        frame + draw(st.integers(2, 99)),
        np.random.default_rng(draw(st.integers(0, 9))),
    )
    voiced, spread = draw(st.sampled_from([0, 0.02, 0.6, 1])), draw(st.sampled_from([0, 1]))
    pitch = (55 + 645 * spread * random.random(frames)) * (random.random(frames) < voiced)
    levels = draw(st.sampled_from([-120, 0])) + 20 * spread * random.random(frames)
    return Analysis(
        frames / FRAME_RATE,
        tuple(said),
        (Span(frame / FRAME_RATE, frames / FRAME_RATE),) * draw(st.integers(0, 1)),
        pitch.astype(np.float32),
        levels.astype(np.float32),
        sounds=random.integers(len(CLASSES), size=frames, dtype=np.uint8).tobytes(),
        windows=(Window(0, frames / FRAME_RATE, draw(st.floats(0, 1))),),
        sentences=tuple(trees),
        task=task,
    )


@pytest.mark.filterwarnings("error::RuntimeWarning")
@seeded(150)
@given(analyses())
def test_any_analysis_gives_finite_or_null_features(analysis):
    assert list(measure(analysis)) == list(FEATURES)
    for name, feature in FEATURES.items():
        if analysis.words and (analysis.has_audio or not feature.needs_audio):
            value = feature.formula(analysis)  # before the registry could hide a NaN
            assert value is None or math.isfinite(value), name


def assert_in_order(spans, duration):
    edges = [0, *(edge for span in spans for edge in (span.start, span.end)), duration]
    assert all(earlier <= later + 1e-6 for earlier, later in pairwise(edges))
    assert all(span.start < span.end for span in spans)


@seeded(100)
@given(st.lists(TEXTS, max_size=12), st.integers(1, 120), st.integers(0, 999), st.booleans())
def test_any_text_is_aligned_in_order_to_any_sound(texts, frames, seed, restarts):
    posteriors = np.random.default_rng(seed).dirichlet([0.05] * len(CLASSES), frames) + 1e-9
    logs = np.log(posteriors, dtype=np.float32)
    placed = align(slots_of_text(" ".join(texts)), logs, restarts=restarts).words
    slots = {word.slot for word in placed}
    assert slots == set(range(len(slots)))  # the sound may end first, but none is passed over
    assert_in_order([Span(*edges) for word in placed for edges in pairwise(word.edges)], frames)


PIECES = st.tuples(st.integers(0, 16 * RATE), st.integers(RATE // 10, 4 * RATE), st.floats(0, 2))


@seeded(12)
@given(st.lists(PIECES, min_size=1, max_size=3), st.sampled_from([0, 0.003]), st.booleans())
def test_word_times_are_ordered_and_inside_any_recording(
    scorer, speech, tmp_path_factory, pieces, noise, is_typed
):
    parts = ([speech[start : start + size], hiss(gap, noise)] for start, size, gap in pieces)
    samples = np.concatenate([part for pair in parts for part in pair])
    path = save(tmp_path_factory.mktemp("cut") / "a.wav", samples)
    typed = " ".join(SAMPLE_TEXT.split()[:3]) if is_typed else None
    result = scorer.score(path, transcript=typed)
    assert result.status != "error" or "transcript" in result.message
    assert_in_order(result.words, len(samples) / RATE)
    assert_in_order([phone for word in result.words for phone in word.phones], len(samples) / RATE)
    assert not result.words or textgrid_of(result.analysis)


@pytest.fixture(scope="module", params=KINDS)
def before_and_after_saving(request, tmp_path_factory):
    folder, random = tmp_path_factory.mktemp("model"), np.random.default_rng(0)
    answers = [text.split() for text in (BEGINNER, INTERMEDIATE, ADVANCED)] * 10
    texts = [" ".join(w for w in answer if random.random() < 0.9) for answer in answers]
    sheet = write_sheet(folder / "a.csv", transcript=texts, score=[1, 2, 3] * 10)
    (choices := folder / "a.toml").write_text('only = ["vocabulary", "grammar", "traits", "text"]')
    training = oracy.train(sheet, kind=request.param, features=choices, cache=False)
    training.save(folder / "a.oracy")
    return training.model, load_model(folder / "a.oracy")


@seeded(8)
@given(st.lists(st.sampled_from(f"{BEGINNER} {ADVANCED}".split()), min_size=15, max_size=60))
def test_a_saved_model_predicts_exactly_as_before(before_and_after_saving, scorer, said):
    analysis = scorer.score(transcript=" ".join(said)).analysis
    result = oracy.Result(
        id="", status="scored", model="", features=measure(analysis), analysis=analysis
    )
    before, after = (model.judge(result, "") for model in before_and_after_saving)
    assert 1 <= before.score <= 3
    assert before == after
