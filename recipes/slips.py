"""Synthetic errors of the kinds that learners make, put into the treebanks' sentences."""

import random
from collections.abc import Iterator

from recipes.nict import Said
from recipes.treebanks import Node, Tree

PREPOSITIONS = ("in", "on", "at", "to", "for", "of", "with", "by", "from", "about")
BE = {"is": "are", "are": "is", "was": "were", "were": "was"}
PAST_BE = {"was": "is", "were": "are"}


def with_slips(tree: Tree, chance: random.Random) -> list[Said]:
    """Under NICT's names for them."""
    said: list[Said] = []
    missing: tuple[str, ...] = ()
    for at, node in enumerate(tree.nodes):
        text, errors = node.text, ()
        has_clitic = node.joined or (at + 1 < len(tree.nodes) and tree.nodes[at + 1].joined)
        for rate, tag, wrong in () if has_clitic else _slips(tree, at, chance):
            if chance.random() < rate and wrong != node.text:
                text, errors = wrong, (tag,)
                break
        if not text:
            missing += errors
        elif node.joined and said:
            said[-1] = Said(said[-1].text + text, errors=said[-1].errors)
        else:
            first, *rest = text.split()
            said += [Said(first, errors=missing + errors), *map(Said, rest)]
            missing = ()
    return [*said[:-1], Said(said[-1].text, mark=".", errors=said[-1].errors)] if said else []


def _slips(tree: Tree, at: int, chance: random.Random) -> Iterator[tuple[float, str, str]]:
    """How often each could happen here, its tag, and what would be said."""
    node: Node = tree.nodes[at]
    if node.text in {"a", "an", "the"}:
        yield 0.22, "at", ""
    elif node.relation == "case" and node.text in PREPOSITIONS:
        yield 0.07, "prp_lxc1", ""
        yield 0.05, "prp_lxc1", chance.choice(PREPOSITIONS)
    elif node.tag == "TO":
        yield 0.05, "v_cmp", ""
    elif node.tag == "NNS":
        yield 0.2, "n_num", node.lemma
    elif node.tag == "NN":
        yield 0.01, "n_num", f"{node.text}s"
    elif node.text in BE:
        yield 0.08, "v_agr", BE[node.text]
        yield 0.05, "v_tns", PAST_BE.get(node.text, node.text)
        yield 0.04, "v_fml", ""
    elif node.tag in {"VBZ", "VBD", "VBN", "VBG"}:
        yield 0.15, {"VBZ": "v_agr", "VBD": "v_tns"}.get(node.tag, "v_fml"), node.lemma
    elif node.tag in {"VB", "VBP"} and node.lemma != "be":
        yield 0.02, "v_agr" if node.tag == "VBP" else "v_fml", f"{node.text}s"
        yield 0.015, "v_fml", f"{node.text.removesuffix('e')}ing"
    if node.tag in {"NNS", "NNP", "NN"} and at and tree.nodes[at - 1].tag[:2] in {"IN", "VB"}:
        yield 0.04, "at", f"a {node.text}"
