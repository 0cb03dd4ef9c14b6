"""The lab's own cells, run on other tables. Set LAB_SEEDS for a longer trial of the verdict."""

import os
from types import SimpleNamespace
from unittest.mock import MagicMock

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pandas as pd
import pytest
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris, load_wine
from sklearn.metrics import adjusted_rand_score, silhouette_score

from course import TableError
from course.material import find_lesson
from helpers.lab import plot_largest

pytestmark = pytest.mark.filterwarnings("error")
SEEDS = range(int(os.environ.get("LAB_SEEDS", 2)))
CELLS = [c.source for c in nbformat.read(find_lesson("16"), 4).cells if c.cell_type == "code"]


@pytest.fixture
def lab(tmp_path, monkeypatch):
    """Run the lab on a table with only its settings changed; `draw=False` stops at the verdict."""
    (tmp_path / "notebooks").mkdir()
    monkeypatch.chdir(tmp_path / "notebooks")

    def run(table, draw=True, **settings):
        frame = table if isinstance(table, pd.DataFrame) else pd.DataFrame(table).add_prefix("x")
        frame.to_csv(tmp_path / "mine.csv", index=False)
        names = {}
        with plt.rc_context(), pd.option_context("display.html.use_mathjax", True):
            exec(CELLS[0] + "\n" + CELLS[1], names)
            names.update(PATH=tmp_path / "mine.csv", **settings)
            if not draw:
                plots = [name for name in names if name.startswith("plot_")]
                names.update(dict.fromkeys([*plots, "show"], MagicMock()))
                names["panels"] = lambda *_, **__: (MagicMock(), MagicMock())
            for cell in CELLS[2:]:
                exec(cell, names)
                if "verdict" in names and not draw:
                    break
        return SimpleNamespace(**names)

    return run


def stretched(rng, n=300, d=5):
    return 0.6 * rng.normal(size=(n, d)) + 0.8 * rng.normal(size=(n, 1))


def with_outliers(rng, X):
    far = len(X) // 30
    return np.vstack([X[far:], 12 * rng.normal(size=(far, X.shape[1]))])


def planted(rng, sizes, d, apart=7):
    """Round clusters of spread 1, every two centres `apart` from each other."""
    centers = np.linalg.qr(rng.normal(size=(d, len(sizes))))[0].T * apart / 2**0.5
    return np.repeat(centers, sizes, axis=0) + rng.normal(size=(sum(sizes), d))


NO_CLUSTERS = {
    "flat noise": lambda rng: rng.uniform(size=(300, 2)),
    "round noise": lambda rng: rng.normal(size=(200, 8)),
    "wide noise": lambda rng: rng.normal(size=(60, 2000)),
    "stretched": stretched,
    "lognormal": lambda rng: np.exp(stretched(rng)),
    "lognormal, too low for logarithms": lambda rng: np.exp(stretched(rng)) - 1,
    "outliers": lambda rng: with_outliers(rng, stretched(rng)),
    "copied rows": lambda rng: np.tile(rng.normal(size=(100, 6)), (5, 1)),
    "five-point scales": lambda rng: np.clip(stretched(rng, d=2).round(), -2, 2),
}
CLUSTERS = {
    "two in a plane": (2, lambda rng: planted(rng, [100, 100], 2, apart=8)),
    "few rows": (3, lambda rng: planted(rng, [20] * 3, 4, apart=10)),
    "unequal": (3, lambda rng: planted(rng, [200, 70, 30], 6, apart=9)),
    "five": (5, lambda rng: planted(rng, [60] * 5, 10)),
    "skewed": (3, lambda rng: np.exp(planted(rng, [80] * 3, 6, apart=9) / 3)),
    "with outliers": (3, lambda rng: with_outliers(rng, planted(rng, [100] * 3, 5, apart=9))),
    "wide": (3, lambda rng: planted(rng, [20] * 3, 2000, apart=30)),
}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("shape", NO_CLUSTERS)
def test_verdict_on_one_cloud(lab, shape, seed):
    result = lab(NO_CLUSTERS[shape](np.random.default_rng(seed)), draw=False)
    assert result.verdict.startswith("No clear clusters")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("shape", CLUSTERS)
def test_verdict_on_planted_clusters(lab, shape, seed):
    k, make = CLUSTERS[shape]
    assert lab(make(np.random.default_rng(seed)), draw=False).verdict.startswith(f"{k} clear")


@pytest.mark.parametrize(("load", "k"), [(load_wine, 3), (load_iris, 2)])
def test_real_classes_count_only_where_a_gap_parts_them(lab, load, k):
    assert lab(load().data, draw=False).verdict.startswith(f"{k} clear")


def test_the_apples(lesson, says):
    says(f"{len(lesson.table.data)} made-up apples")
    assert lesson.verdict.startswith("3 clear")
    assert adjusted_rand_score(lesson.y, lesson.found) > 0.95
    says(f"{len(lesson.chance)} tables of uniform noise")
    np.testing.assert_allclose(lesson.noise.std(axis=0), lesson.tested.std(axis=0), rtol=0.15)


def test_gap_score_is_the_formula(by_hand, says):
    says(rf"31 / 7 \approx {(40 - 9) / (40 + 9) ** 0.5:.1f}")
    says(f"to {round(np.exp(-50 * 0.1**2), 1):.0%} of that at a tenth")
    says(f"counts about {2**0.5:.1f}")
    points = np.repeat([[0.0], [0.5], [1.0]], [40, 9, 70], axis=0)
    score = by_hand.gap_score(points, np.zeros(1), np.ones(1))
    c, m = 2**0.5 * 40, 2**0.5 * 9
    assert score == pytest.approx((c - m) / (c + m) ** 0.5, abs=1e-3)  # the bells overlap a little


def test_a_skewed_blob_has_a_high_silhouette_and_a_negative_gap(by_hand):
    X = np.exp(stretched(np.random.default_rng(0), n=1000))
    model = KMeans(2, random_state=0).fit(X)
    assert silhouette_score(X, model.labels_) > 0.55
    assert by_hand.weakest_gap(X, model)[0] < 0


def test_unround_fills_the_steps_evenly(by_hand):
    rng = np.random.default_rng(0)
    spread = by_hand.unround(np.repeat([1.0, 2.0, 3.0], 2000), rng)
    np.testing.assert_allclose(np.histogram(spread, 6, (0.5, 3.5))[0], 1000, rtol=0.1)
    assert (by_hand.unround(spread, rng) == spread).all()


def test_awkward_names_and_gaps_go_through_to_the_saved_rows(lab, tmp_path):
    names = ["$a_$", r"$\frac$", "_x", "<b>y", "=1+1", "Длина", "花瓣长度", "long name " * 9 + "!"]
    frame = pd.DataFrame(planted(np.random.default_rng(0), [40, 40], 8, apart=12), columns=names)
    frame["kind"] = np.repeat([1, 2], 40)
    frame.loc[5, names] = frame.loc[7, names[0]] = np.nan
    result = lab(frame, LABEL="kind", LEAVE_OUT=["_x"])
    assert list(result.filled) == [name for name in names if name != "_x"]
    saved = pd.read_csv(tmp_path / "results" / "mine_results.csv")
    assert list(np.flatnonzero(saved["cluster"].isna())) == [5]
    assert adjusted_rand_score(saved["kind"].drop(5), saved["cluster"].drop(5)) == 1
    np.testing.assert_allclose(saved["Длина"], frame["Длина"])


@pytest.mark.parametrize("shape", [(10, 2), (60, 2000), (2500, 3)])
def test_small_wide_and_sampled_tables_run_to_the_end(lab, shape):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=shape)).add_prefix("x")
    frame["name"] = [f"row {i}" for i in range(len(frame))]
    result = lab(frame, LABEL="name", K=4)
    assert list(result.results) == ["component 1", "component 2", "slice"]
    assert (len(result.labels), len(set(result.labels))) == (shape[0], 4)
    assert len(result.ward) == min(shape[0], 2000)


def test_a_k_that_did_not_clear_the_bar_gives_slices(lab):
    result = lab(planted(np.random.default_rng(0), [60, 60], 3, apart=12), K=4)
    assert result.verdict.startswith("2 clear")
    assert "slice" in result.results
    within = pd.DataFrame(result.X).groupby(result.labels).transform(lambda x: x - x.mean())
    np.testing.assert_allclose(result.between, 1 - (within**2).mean())


def test_a_short_table_gets_a_cautious_verdict_and_a_curve(lab):
    result = lab(np.random.default_rng(0).normal(size=(16, 3)), draw=False, LEAVE_OUT="x0")
    assert "too few" in result.verdict
    assert (list(result.ks), result.d) == ([2, 3, 4, 5], 2)


@pytest.mark.parametrize(
    ("weights", "shown"),
    [
        (range(-6, 30), [29, 28, 27, 26, 25, -2, -3, -4, -5, -6]),
        (range(-1, 30), [*range(29, 20, -1), -1]),
        (range(-30, 0), range(-21, -31, -1)),
        ([1, -2, 3], [3, 1, -2]),
    ],
)
def test_loadings_show_both_ends_of_an_axis(weights, shown):
    ax = plot_largest(weights, list(map(str, weights)))
    assert [bar.get_width() for bar in ax.patches] == list(shown)
    plt.close(ax.figure)


def test_a_table_of_few_distinct_rows_runs_to_the_end(lab):
    assert len(lab(np.tile([[0, 5], [3, 2], [4, 9]], (30, 1))).labels) == 90


def test_what_cannot_be_analysed_gets_a_sentence(lab):
    X = np.random.default_rng(0).normal(size=(9, 3))
    with pytest.raises(TableError, match="Under 10 rows"):
        lab(X)
    with pytest.raises(TableError, match=r"no column has that name. Nearest: \['x1'"):
        lab(X, LEAVE_OUT=["X1"])
