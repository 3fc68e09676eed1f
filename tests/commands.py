"""Running oracy's commands, and the files that go in and come out."""

import csv
import json
from pathlib import Path

from typer.testing import CliRunner

from oracy.cli import app


def oracy_command(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def write_sheet(path, **columns):
    with Path(path).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([columns, *zip(*columns.values(), strict=True)])
    return path


def rows_of(path):
    with Path(path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def lines_of(path):
    return [json.loads(line) for line in Path(path).read_text("utf-8").splitlines()]
