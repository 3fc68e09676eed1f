"""Words split as the treebanks split them: "don't" is "do" and "n't"."""

import re

_JOINED = re.compile(r"(.+?)(n't|'s|'m|'re|'ve|'d|'ll)|(can)(not)|(gon|wan)(na)|(got)(ta)")


def split_clitics(word: str) -> list[str]:
    """In lower case."""
    joined = _JOINED.fullmatch(word.lower())
    return [part for part in joined.groups() if part] if joined else [word.lower()]
