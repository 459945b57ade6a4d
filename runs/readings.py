"""Whether a history that no code fits was only read in the wrong way."""

import time

import csp
from common.notation import Reading


def fitting_styles(reading: Reading, time_limit: float = 1.0, jobs: int | None = None) -> list[str]:
    """The other `feedback` styles under which some code is found to fit, within `time_limit`."""
    end, styles = time.monotonic() + time_limit, []
    for style, history in reading.alternatives():
        if (left := end - time.monotonic()) <= 0:
            break
        if csp.check(history, time_limit=left, jobs=jobs).verdict == "satisfiable":
            styles.append(style)
    return styles
