"""What a filter says."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Objection:
    reason: str
    message: str  # the cause, and what to do
    leaves_delivery: bool = False  # whether features and delivery traits still mean something
