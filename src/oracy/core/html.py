"""Templates for pages, in which a user's text stays text."""

from jinja2 import Environment, PackageLoader


def templates_of(package: str, folder: str = "templates") -> Environment:
    loader = PackageLoader(package, folder)
    return Environment(loader=loader, autoescape=True, trim_blocks=True)
