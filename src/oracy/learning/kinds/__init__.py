"""The kinds of model. Each is fitted by scikit-learn, and kept as plain numbers."""

from collections.abc import Callable

from oracy.learning.kinds.boosted import Boosted, fit_boosted
from oracy.learning.kinds.linear import Linear, fit_calibrated, fit_linear
from oracy.learning.kinds.stacked import Stacked, fit_stacked
from oracy.learning.kinds.svr import Svr, fit_svr
from oracy.learning.lesson import Lesson

Predictor = Linear | Svr | Boosted | Stacked
KINDS: dict[str, Callable[[Lesson], Predictor]] = {
    "linear": fit_linear,
    "calibrated": fit_calibrated,
    "stacked": fit_stacked,
    "svr": fit_svr,
    "boosted": fit_boosted,
}
EXPLAINED = ("linear", "calibrated")
