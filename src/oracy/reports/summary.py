"""An evaluation's main figures, for a person at a terminal."""

from collections import Counter

from rich import box
from rich.console import Console
from rich.table import Column, Table

from oracy.evaluation.evaluation import Evaluation
from oracy.reports.tables import ABOUT, tables_of
from oracy.reports.terminal import plain, shown

SHOWN = ("kinds", "constructs", "agreement", "thresholds", "fairness", "excluded")
MOST_ROWS = 15


def print_evaluation(evaluation: Evaluation) -> None:
    found, console = evaluation.measures, Console(highlight=False)
    console.print(
        plain(f"{found['n']:,} responses. The scale is taken as {found['scale']}."), soft_wrap=True
    )
    if model := found.get("model"):
        console.print(
            f"Model {model['name']}, from {model['inputs']} inputs. Its 90% interval is "
            f"{model['margin']:.2f} either way. "
            f"The figures are cross-validated over {model['speakers']:,} speakers.",
            soft_wrap=True,
        )
    if reasons := Counter(row["reason"] for row in found["excluded"]):
        console.print(
            plain(f"Excluded: {', '.join(f'{n} {reason}' for reason, n in reasons.items())}.")
        )
    tables = {table.name: table for table in tables_of(evaluation)}
    for table in (tables[name] for name in SHOWN if name in tables):
        more = (
            f"and {len(table.rows) - MOST_ROWS:,} more: see --report"
            if len(table.rows) > MOST_ROWS
            else None
        )
        drawn = Table(
            *(Column(name.replace("_", " "), overflow="fold") for name in table.columns),
            collapse_padding=True,
            title=ABOUT[table.name][0],
            title_justify="left",
            caption=more,
            box=box.SIMPLE_HEAD,
        )
        for row in table.rows[:MOST_ROWS]:
            drawn.add_row(*(plain(shown(cell)) for cell in row.values()))
        console.print(drawn)
