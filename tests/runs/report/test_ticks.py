import numpy as np
import pytest
from matplotlib.figure import Figure

from runs.report.ticks import log_axis


@pytest.mark.parametrize("ticks", [3, 4, 6])
def test_a_log_axis_has_some_labels_and_never_a_crowd(ticks):
    rng, panel = np.random.default_rng(1), Figure().subplots()
    for decades in np.arange(0.7, 9, 0.3):
        low = 10 ** rng.uniform(-6, 0)
        panel.set_xlim(low, high := low * 10**decades)
        log_axis(panel.xaxis, seconds=True, ticks=ticks)
        labelled = [at for at in panel.xaxis.get_majorticklocs() if low <= at <= high]
        assert 2 <= len(labelled) <= ticks + 1, (low, high)
