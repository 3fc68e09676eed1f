"""An evaluation as one self-contained page, with each of its tables as CSV."""

import warnings
from base64 import b64encode
from os import PathLike
from pathlib import Path

from oracy.core.files import replacing
from oracy.core.html import templates_of
from oracy.evaluation.evaluation import Evaluation
from oracy.reports.plots import plots_of
from oracy.reports.tables import ABOUT, tables_of
from oracy.reports.terminal import shown
from oracy.sheets.writing import write_rows

PAGE = "report.html"
MOST_ROWS_SHOWN = 1000


def write_report(evaluation: Evaluation, folder: str | PathLike[str]) -> Path:
    """Gives the page's path."""
    tables, page = {table.name: table for table in tables_of(evaluation)}, Path(folder, PAGE)
    for name in ABOUT:
        path = Path(folder, "tables", f"{name}.csv")
        if name in tables:
            write_rows(path, tables[name].columns, tables[name].rows)
        else:
            path.unlink(missing_ok=True)  # an earlier run's would pass for this one's
    with warnings.catch_warnings(action="ignore"):  # of glyphs that only the browser has
        plots = [(caption, b64encode(svg).decode()) for caption, svg in plots_of(evaluation)]
    templates = templates_of("oracy.reports")
    templates.filters["shown"] = shown
    html = templates.get_template("evaluation.html").render(
        found=evaluation.measures,
        tables=tables.values(),
        about=ABOUT,
        plots=plots,
        most=MOST_ROWS_SHOWN,
    )
    with replacing(page) as draft:
        draft.write_text(html, "utf-8")
    return page
