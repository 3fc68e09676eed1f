"""The words that tie a text together."""

from collections.abc import Iterable, Iterator

from oracy.core.syntax import Sentence

# The explicit connectives of the Penn Discourse Treebank 2.0, each pair by its first word.
CONNECTIVES = frozenset(
    tuple(phrase.split("_"))
    for phrase in """
    accordingly additionally after afterward afterwards also alternatively although and as
    as_a_result as_an_alternative as_if as_long_as as_soon_as as_though as_well because before
    besides but by_comparison by_contrast by_then consequently conversely earlier either else
    except finally for for_example for_instance further furthermore hence however if in_addition
    in_contrast in_fact in_other_words in_particular in_short in_sum in_the_end in_turn indeed
    insofar_as instead later lest likewise meantime meanwhile moreover much_as neither
    nevertheless next nonetheless nor now_that on_the_contrary on_the_one_hand on_the_other_hand
    once or otherwise overall plus previously rather regardless separately similarly
    simultaneously since so so_that specifically still then thereafter thereby therefore though
    thus till ultimately unless until when whereas while yet
    """.split()
)
LONGEST = max(map(len, CONNECTIVES))
PRONOUN_TAGS = frozenset({"PRP", "PRP$", "WP", "WP$"})
PRONOUN, CONJUNCTION, CONNECTIVE = "pronoun", "conjunction", "connective"


def links(sentences: Iterable[Sentence]) -> Iterator[tuple[str, set[str]]]:
    """Each pronoun, conjunction and connective in order, with which of those it is."""
    for sentence in sentences:
        texts, at = [token.text for token in sentence.tokens], 0
        while at < len(texts):
            token = sentence.tokens[at]
            sizes = (n for n in range(LONGEST, 1, -1) if tuple(texts[at : at + n]) in CONNECTIVES)
            size = min(next(sizes, 1), len(texts) - at)
            roles = {
                PRONOUN: token.tag in PRONOUN_TAGS,
                CONJUNCTION: token.tag == "CC" or (token.tag, token.relation) == ("IN", "mark"),
                CONNECTIVE: size > 1 or ((token.text,) in CONNECTIVES and _connects(sentence, at)),
            }
            if any(roles.values()):
                yield " ".join(texts[at : at + size]), {role for role in roles if roles[role]}
            at += size


def _connects(sentence: Sentence, at: int) -> bool:
    """ "And" between two nouns is no connective, nor "so" in "so big", nor "for" in "for me"."""
    token = sentence.tokens[at]
    if token.text == "so" and token.head == at + 1:
        return False
    joins = token.relation in {"cc", "mark", "advmod", "discourse"}
    return joins and sentence.is_predicate(token.head)
