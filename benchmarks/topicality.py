"""The content filters, on NICT examiners' questions. Only the on-topic pairs are real.

Off-topic cases pair a question with another interview's answer. Copies and generic answers are
constructed, the second from model-written phrases. Every answer is misheard as by the recogniser.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import oracy
from oracy.core.analysis import Task
from oracy.core.words import Kind
from oracy.features import FEATURES
from oracy.filters import Case, first_objection
from oracy.language.topics import names_a_topic
from oracy.sheets.responses import response_sheet, responses_in_sheet
from oracy.speech.text import words_of_text
from recipes.corpora import Folders
from recipes.hearings import read
from recipes.mishearing import misheard
from recipes.nict import Said, interviews
from recipes.sheets import nict_sheet

LEAST_WORDS, LEAST_QUESTION_WORDS = 25, 6
CONVERSATION = (1, 2, 4, 5)  # the stages; the third is a role play from a card
NON_ANSWERS = (
    "I don't know|I'm sorry I have no idea|this question is too difficult for me|let me think|"
    "I can't answer that|I have never thought about it|my English is not good enough|"
    "I don't know what to say|that is a very interesting question|I'm not sure|I forgot|"
    "there are many reasons and it depends on the situation|I can't understand the question|"
    "nothing comes to my mind|I am very nervous now|that's all thank you|it's hard to explain|"
    "everyone has a different opinion|could you give me a moment|I have nothing special to add"
).split("|")


class Pair(NamedTuple):
    question: tuple[str, ...]
    answer: Sequence[Said]


def real_pairs(folders: Folders, *, dev: bool) -> list[Pair]:
    return [
        Pair(question, turn.said)
        for interview in interviews(folders, "learner")
        for turn in interview.turns
        if interview.is_dev == dev and turn.stage in CONVERSATION and not turn.is_task
        if turn.question.endswith("?")
        and sum(s.kind is Kind.WORD for s in turn.said) >= LEAST_WORDS
        if len(question := tuple(w.text for w in words_of_text(turn.question)))
        >= LEAST_QUESTION_WORDS
    ]


def cases(pairs: Sequence[Pair], chance: random.Random) -> Iterator[tuple[str, Pair]]:
    for n, pair in enumerate(pairs):
        yield "real", pair
        if n % 3 == 0:
            yield "off_topic", pair._replace(answer=chance.choice(pairs).answer)
        elif n % 3 == 1:
            phrases = " um ".join(chance.sample(NON_ANSWERS, chance.randint(3, 6)))
            yield (
                "generic",
                pair._replace(answer=[Said(w.text, w.kind) for w in words_of_text(phrases)]),
            )
        else:
            copy = pair.question * (1 + 12 // len(pair.question))
            yield "prompt_copy", pair._replace(answer=list(map(Said, copy)))


def case_of(pair: Pair, chance: random.Random) -> Case:
    response = replace(read(misheard(pair.answer, 1, chance)), task=Task(pair.question))
    return Case(response, {"relevance": FEATURES["relevance"](response)})


def trained(folders: Folders, chance: random.Random) -> None:
    """On pictures and stories, whose prompts have no wording."""
    model = oracy.train(nict_sheet(folders, dev=False), kind="calibrated").model
    known = model.topics.references.prompts
    responses = responses_in_sheet(response_sheet(nict_sheet(folders, dev=True)))
    own = [one for one in responses if one.prompt_name in known]
    others = [
        replace(one, prompt=chance.choice([p for p in known if p != one.prompt_name]))
        for one in own
    ]
    for name, asked in {"its own prompt": own, "another prompt": others}.items():
        reasons = Counter(result.reason for result in oracy.Scorer(model).score_many(asked))
        print(f"Trained on {len(known)} prompts, an answer to {name}: {dict(reasons)}")


def main(folders: Folders) -> None:
    chance, everything = random.Random(0), real_pairs(folders, dev=True)
    pairs = [pair for pair in everything if names_a_topic(pair.question)]
    print(f"{len(pairs)} of {len(everything)} questions name a topic")
    found: dict[str, Counter[str | None]] = {}
    for truth, pair in cases(pairs, chance):
        objection = first_objection(case_of(pair, chance))
        found.setdefault(truth, Counter())[objection and objection.reason] += 1
    refused = {truth: counts.total() - counts[None] for truth, counts in found.items()}
    for truth, counts in found.items():
        print(
            f"{truth}: {refused[truth] / counts.total():.1%} of {counts.total()} refused",
            dict(counts),
        )
    caught = sum(refused.values()) - refused["real"]
    print(f"F = {2 * caught / (sum(refused.values()) + len(pairs)):.3f}")
    trained(folders, chance)


if __name__ == "__main__":
    main(Folders.from_command_line(__doc__))
