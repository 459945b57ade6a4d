"""Axes with labels that people can read."""

import math
import warnings
from typing import Literal

from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.axis import Axis

from runs.report.text import shorten

_ROUND_NUMBERS = ((1, 1.5, 2, 3, 5, 7), (1, 2, 5), (1, 3))  # In a decade, from fine to coarse.


def log_axis(axis: Axis, seconds: bool = False, ticks: int = 6) -> None:
    """A logarithmic axis with about `ticks` plain labels. Call it once the data is drawn."""
    with warnings.catch_warnings(action="ignore"):  # That nothing was drawn.
        _set(axis, scale="log")
        axis.axes.autoscale(axis=_name(axis))
    if min(axis.get_view_interval()) <= 0:
        _set(axis, lim=(1e-3, 1))
    low, high = axis.get_view_interval()
    if seconds and high < 4 * low:  # Stretched over the panel, noise would look like a result.
        middle = math.sqrt(low * high)
        _set(axis, lim=(middle / 2, middle * 2))
    low, high = axis.get_view_interval()
    room = (ticks + 0.5) / math.log10(high / low)
    numbers = next((each for each in _ROUND_NUMBERS if len(each) <= room), (1,))
    # It counts decades, and gives no finer ticks at all where it has to pass over one.
    decades = ticks + 2 if len(numbers) > 1 else ticks
    axis.set_major_locator(ticker.LogLocator(subs=numbers, numticks=decades))
    axis.set_minor_locator(ticker.NullLocator())
    axis.set_major_formatter(lambda value, _: duration(value) if seconds else number(value))


def whole_axis(axis: Axis, ticks: int = 6) -> None:
    axis.set_major_locator(
        ticker.MaxNLocator(ticks, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10])
    )


def wide_axis(axis: Axis) -> None:
    """For counts from 0: logarithmic where large ones would hide the small."""
    if (high := axis.get_data_interval()[1]) > 200:
        axis.axes.set_yscale("symlog", linthresh=1, linscale=0.5)
        _set(axis, lim=(-0.1, 1.5 * high))
        axis.set_minor_locator(ticker.NullLocator())
        axis.set_major_formatter(lambda value, _: number(value))
    else:
        whole_axis(axis, 4)


def name_ticks(panel: Axes, names: list[str], room: int) -> None:
    """Names at 0, 1, 2 and so on: slanted, unless they fit in `room` characters."""
    short = [shorten(name, 21) for name in names]
    if len(names) * (1 + max(map(len, short))) <= room:
        panel.set_xticks(range(len(names)), short)
    else:
        panel.set_xticks(range(len(names)), short, rotation=35, ha="right", rotation_mode="anchor")
    panel.set_xlim(-0.5, len(names) - 0.5)


def duration(seconds: float) -> str:
    return ticker.EngFormatter("s")(float(f"{seconds:.2g}"))


def number(value: float) -> str:
    return ticker.EngFormatter(sep="")(value) if value >= 1 else f"{value:g}"


def _set(axis: Axis, **settings: object) -> None:
    axis.axes.set(**{_name(axis) + key: value for key, value in settings.items()})


def _name(axis: Axis) -> Literal["x", "y"]:
    return "x" if axis is axis.axes.xaxis else "y"
