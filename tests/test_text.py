import pytest

from oracy.core.phones import CLASS_OF, parse
from oracy.speech.lexicon import pronounce
from oracy.speech.syllables import syllable_slices
from oracy.speech.text import slots_of_text
from oracy.speech.variants import accepted, allophones


def said(text):
    return " ".join(word for slot in slots_of_text(text) for word in slot.readings[0])


def symbols(sounds):
    return " ".join(sound.symbol for sound in sounds)


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("25", "twenty five"),
        ("1998", "nineteen ninety eight"),
        ("2005", "two thousand and five"),
        ("1,200", "one thousand two hundred"),
        ("100", "a hundred"),
        ("3rd", "third"),
        ("1990s", "nineteen nineties"),
        ("7:05", "seven oh five"),
        ("7:00", "seven o'clock"),
        ("3.14", "three point one four"),
        ("$5.50", "five dollars and fifty cents"),
        ("007", "oh oh seven"),
    ],
)
def test_numbers_can_be_said_as_people_say_them(written, spoken):
    [slot] = slots_of_text(written)
    assert tuple(spoken.split()) in slot.readings


def test_typed_text_equals_plain_text():
    typed = "“Well,” I’m [laughs] SURE—it’s well-known (inaudible)… 50%!"
    assert said(typed) == "well I'm sure it's well known fifty percent"


def test_fillers_get_one_spelling_and_fragments_keep_their_dash():
    assert said("Umm, erm, er, uhh, hmm, my favou- my- my") == "um um uh uh mm my favou- my my"


@pytest.mark.parametrize("text", ["blorptastic", "Ademesoye", "café", "NHK", "東京", "'"])
def test_any_word_has_a_pronunciation(text):
    assert all(
        sounds and {s.symbol for s in sounds} <= CLASS_OF.keys() for sounds in pronounce(text)
    )


def test_an_unknown_word_follows_its_spelling():
    assert symbols(pronounce("splonk")[0]).startswith("s p l")


@pytest.mark.parametrize(
    ("text", "british"),
    [("car", "k ɑ"), ("dance", "d ɑ n s"), ("new", "n j u"), ("schedule", "ʃ ɛ d j u l")],
)
def test_british_pronunciations_are_accepted(text, british):
    assert british in map(symbols, accepted(text))


def test_mistakes_are_not_accepted():
    assert list(map(symbols, accepted("hand"))) == ["h æ n d"]
    assert allophones(parse("θ ˈɪ ŋ k"), 0) == {"θ"}
    assert allophones(parse("w ˈɔ t ɚ"), 2) == {"t", "d"}


def test_syllables_take_the_longest_onset():
    sounds = parse("ˈɛ k s t ɹ ə")
    assert [symbols(sounds[part]) for part in syllable_slices(sounds)] == ["ɛ k", "s t ɹ ə"]
