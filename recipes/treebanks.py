"""The dependency treebanks as a recogniser would write them: lower case, with no punctuation."""

import csv
import gzip
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate, groupby, pairwise

from oracy.core.syntax import Sentence, Token
from oracy.core.words import Kind
from oracy.speech.text import FILLERS, slots_of_text
from recipes.corpora import Folders
from recipes.nict import Said

# The treebanks differ in their other subtypes, and no measure needs those.
SUBTYPES = {"acl:relcl", "aux:pass", "compound:prt", "nmod:poss", "nsubj:pass"}


@dataclass(frozen=True)
class Node:
    text: str
    lemma: str
    tag: str
    relation: str
    head: int  # its own place, for the root
    joined: bool  # whether it is written as one word with the node before


@dataclass(frozen=True)
class Tree:
    document: str
    speaker: str
    nodes: list[Node]

    def is_abandoned(self, at: int) -> bool:
        node = self.nodes[at]
        return node.relation == "reparandum" or (node.head != at and self.is_abandoned(node.head))

    def without(self, unwanted: Callable[[int], bool]) -> "Tree":
        """A node whose head goes hangs from the next one up."""
        kept = [at for at in range(len(self.nodes)) if not unwanted(at)]
        places, nodes = {at: place for place, at in enumerate(kept)}, []
        for at in kept:
            head = self.nodes[at].head
            while head not in places and self.nodes[head].head != head:
                head = self.nodes[head].head
            if head not in places:
                return replace(self, nodes=[])
            nodes.append(replace(self.nodes[at], head=places[head]))
        return replace(self, nodes=nodes)

    def is_disfluent(self, at: int) -> bool:
        return self.nodes[at].text in FILLERS or self.is_abandoned(at)

    def cleaned(self) -> "Tree":
        return self.without(self.is_disfluent)


@cache
def trees(folders: Folders, name: str) -> list[Tree]:
    """`name` is a file's, such as gum-train."""
    with gzip.open(
        folders.data / "treebanks" / f"{name}.conllu.gz", "rt", encoding="utf-8"
    ) as file:
        found = [_tree(block) for block in file.read().strip().split("\n\n")]
    return [tree for tree in found if tree.nodes]


def spoken_gum(folders: Folders, split: str) -> list[Tree]:
    with (folders.data / "treebanks" / "gum-documents.csv").open(encoding="utf-8") as file:
        spoken = {row["doc"] for row in csv.DictReader(file) if row["spoken"] == "1"}
    return [tree for tree in trees(folders, f"gum-{split}") if tree.document in spoken]


def turns(sentences: list[Tree]) -> Iterator[list[Tree]]:
    """Runs of sentences by one speaker."""
    return (list(run) for _, run in groupby(sentences, lambda t: (t.document, t.speaker)))


def as_said(tree: Tree) -> list[Said]:
    """The sentence's words, with their clitics joined on."""
    said: list[Said] = []
    for at, node in enumerate(tree.nodes):
        abandoned = Kind.REPAIR if tree.is_abandoned(at) else Kind.WORD
        if node.joined and said:
            said[-1] = replace(said[-1], text=said[-1].text + node.text)
        else:
            said.append(Said(node.text, Kind.FILLER if node.text in FILLERS else abandoned))
    spoken = [at for at, one in enumerate(said) if one.kind is not Kind.FILLER]
    for at, after in pairwise(spoken):
        stops = said[at].kind is Kind.REPAIR and said[after].kind is Kind.WORD
        said[at] = replace(said[at], interrupted=stops)
    for at in _clause_ends(tree):
        said[at] = replace(said[at], ends_clause=True)
    return [*said[:-1], replace(said[-1], mark=".")]


def _clause_ends(tree: Tree) -> list[int]:
    """As places among the tree's words."""
    words = accumulate(int(at > 0 and not node.joined) for at, node in enumerate(tree.nodes))
    kept = [word for at, word in enumerate(words) if not tree.is_disfluent(at)]
    nodes = zip(tree.cleaned().nodes, kept, strict=False)
    tokens = tuple(
        Token(node.text, word, node.tag, node.relation, node.head) for node, word in nodes
    )
    return Sentence(tokens).clause_ends if tokens else []


def _tree(block: str) -> Tree:
    notes = dict(re.findall(r"^# (\w+) = (.*)$", block, re.MULTILINE))
    rows = [line.split("\t") for line in block.splitlines() if re.match(r"\d+\t", line)]
    nodes = [
        Node(
            "" if kind == "PUNCT" else _spoken(form, tag),
            lemma.lower(),
            tag,
            relation if relation in SUBTYPES else relation.partition(":")[0],
            int(head) - 1 if head != "0" else at,
            bool(re.match("['’]|n['’]t$", form)) or (form in {"na", "ta"}),
        )
        for at, (_, form, lemma, kind, tag, _, head, relation, *_) in enumerate(rows)
    ]
    # ESLSpok's ids read file01218.txt_144, and name the NICT interview.
    document = re.sub(r"^file(\d+).*|-\d+$", r"\1", notes["sent_id"])
    return Tree(document, notes.get("speaker", ""), nodes).without(lambda at: not nodes[at].text)


def _spoken(form: str, tag: str) -> str:
    """One word for each node: the last of a number or a compound stands for it all."""
    if tag in {"ADD", "NFP"} or form == "'":  # addresses, emoticons, and "students'"
        return ""
    if clitic := re.fullmatch("['’](s|m|re|ve|d|ll)", form.lower()):
        return f"'{clitic[1]}"
    slots = slots_of_text(form.replace(".", "") if form[0].isalpha() else form)
    return slots[-1].readings[0][-1].lower() if slots else ""
