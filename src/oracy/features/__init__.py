"""Measures of a response, each a pure function of its Analysis."""

from importlib import import_module

from oracy.features.registry import FEATURES, Construct, Feature, measure

# Importing a module declares its features, and this is the order of their columns.
for _module in (
    *("rate", "pauses", "disfluency", "structure"),
    *("pronunciation", "rhythm", "prosody", "intonation"),
    *("vocabulary", "syntax", "discourse", "wording", "content"),
):
    import_module(f"{__name__}.{_module}")

__all__ = ["FEATURES", "Construct", "Feature", "measure"]
