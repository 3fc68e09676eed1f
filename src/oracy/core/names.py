"""When two spellings are one name."""

import unicodedata


def folded(name: str) -> str:
    """Whatever its case, its spacing, and the way its accents are stored."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
