import numpy as np
import pytest

from oracy.core.errors import UsageError
from oracy.core.scale import Scale
from oracy.sheets.ratings import read_ratings
from oracy.sheets.reading import read_sheet
from tests.commands import write_sheet

NAN = float("nan")
USUAL = "1 2 3 4 " * 10


def read(tmp_path, cells, scale=None):
    path = write_sheet(tmp_path / "a.csv", score=cells.split())
    return read_ratings(read_sheet(path, ["score"]), ["score"], scale)


@pytest.mark.parametrize(
    ("cells", "given", "scale", "values"),
    [
        ("1 4 2", None, Scale(1, 4), [1, 4, 2]),
        ("0 TD 1 4 n/a nan", None, Scale(1, 4), [NAN, NAN, 1, 4, NAN, NAN]),
        ("0 1 4", "0:4", Scale(0, 4), [0, 1, 4]),
        ("0 3 17 30", None, Scale(0, 30), [0, 3, 17, 30]),
        ("0 14 17 30", None, Scale(14, 30), [NAN, 14, 17, 30]),
        ("4,5 6 7.5", None, Scale(4, 8, 0.5), [4.5, 6, 7.5]),
        ("1.33 2.67 3", None, Scale(1, 3), [1.33, 2.67, 3]),
        ("1.33 2.67 3", "1:4:1", Scale(1, 4), [1.33, 2.67, 3]),
        ("b2 A2 0", None, Scale(1, 3, 1, ("A2", "B1", "B2")), [3, 1, NAN]),
        ("B1+ B2 B1", None, Scale(1, 3, 1, ("B1", "B1+", "B2")), [2, 3, 1]),
        ("Pass fail", "fail,pass,merit", Scale(1, 3, 1, ("fail", "pass", "merit")), [2, 1]),
    ],
)
def test_scales_as_users_have_them(tmp_path, cells, given, scale, values):
    ratings = read(tmp_path, cells, given)
    assert ratings.scale == scale
    np.testing.assert_equal(ratings.values[:, 0], values)
    assert sorted(ratings.unrated) == np.flatnonzero(np.isnan(values)).tolist()


@pytest.mark.parametrize(
    ("cell", "given", "cause"),
    [
        ("5", "1:4", "not on the scale"),
        ("2.5", "1:4:1", "not on the scale"),
        ("44", None, "far from the other"),
        ("-1", None, "far from the other"),
        ("B2", None, "not a number"),
        ("inf", None, "not a number"),
        ("2,500", None, "thousands"),
    ],
)
def test_a_doubtful_rating_is_named_by_row_and_column(tmp_path, cell, given, cause):
    with pytest.raises(UsageError, match=f"row 42, column score: .*{cause}"):
        read(tmp_path, USUAL + cell, given)


@pytest.mark.parametrize("text", ["4:1", "1", "1:4:0", "1:4:2", "a:b", "a,a", "1:2:3:4"])
def test_a_scale_that_is_none_is_refused(tmp_path, text):
    with pytest.raises(UsageError, match="is no scale"):
        read(tmp_path, USUAL, text)


def test_a_score_takes_the_nearest_level():
    assert [Scale(0, 9, 0.5).level(score) for score in (6.2, 6.3, 11)] == ["6", "6.5", "9"]
    assert Scale(1, 3, 1, ("A2", "B1", "B2")).level(2.4) == "B1"
