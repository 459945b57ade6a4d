import pytest

from runs.report.style import COLOURS, looks_of


def test_the_lab_s_solvers_keep_their_colours_in_every_report():
    alone = {name: looks_of([name])[name].colour for name in ("knuth", "ga", "cpsat", "ga-tuned")}
    crowded = looks_of(["mine", "ga-tuned", "other", "cpsat", "ga", "knuth"])
    assert alone == {name: crowded[name].colour for name in alone}
    assert len({look.colour for look in crowded.values()}) == 6


@pytest.mark.parametrize("families", [4, 6, 12, 30])
def test_no_two_solvers_look_alike(families):
    names = ["ga", *(f"s{n}" for n in range(1, families))]
    looks = looks_of([*names, *(f"{name}:x=1" for name in names)])
    assert len({(look.colour, look.marker) for look in looks.values()}) == 2 * families
    shared = looks["ga"].colour == looks["ga:x=1"].colour
    assert shared == (2 * families > len(COLOURS))


def test_long_labels_keep_what_tells_them_apart():
    labels = [f"ga:crossover=uniform,mutation={m},selection=tournament" for m in (0.1, 0.2)]
    names = [look.name for look in looks_of(labels).values()]
    assert names == ["[1] ga:mutation=0.1…", "[2] ga:mutation=0.2…"]
