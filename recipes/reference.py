"""Rewrite the tables of docs/features.md from the registry, and keep its introduction."""

from pathlib import Path

from oracy.reports.catalogue import catalogue_markdown

PAGE = Path(__file__).parent.parent / "docs" / "features.md"

if __name__ == "__main__":
    lines = list(catalogue_markdown())
    introduction = PAGE.read_text("utf-8").partition(lines[0])[0]
    PAGE.write_text(introduction + "\n".join(lines) + "\n", "utf-8")
