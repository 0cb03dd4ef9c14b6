import tracemalloc
from collections import Counter
from itertools import permutations, product

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn import metrics
from sklearn.cluster import KMeans
from sklearn.datasets import make_moons

from exercises.lesson11 import pottery_verdicts, purity
from helpers.silhouettes import plot_silhouettes

SCORES = [
    "rand_index", "adjusted_rand_index", "mutual_information",
    "homogeneity", "completeness", "v_measure",
]  # fmt: skip
MANY = np.arange(200_000)


def ours(by_hand, classes, clusters):
    return [getattr(by_hand, name)(classes, clusters) for name in SCORES]


def theirs(classes, clusters):
    return [
        metrics.rand_score(classes, clusters),
        metrics.adjusted_rand_score(classes, clusters),
        metrics.mutual_info_score(classes, clusters),
        *metrics.homogeneity_completeness_v_measure(classes, clusters),
    ]


@pytest.mark.parametrize("seed", range(10))
def test_scores_agree_with_scikit_learn(by_hand, seed):
    rng = np.random.default_rng(seed)
    classes = rng.integers(2 + seed, size=60)
    clusters = np.where(rng.random(60) < seed / 10, classes, rng.integers(-1, 5, size=60))
    assert_allclose(ours(by_hand, classes, clusters), theirs(classes, clusters), atol=1e-8)


DEGENERATE = {
    "one point": ([3], [5]),
    "one cluster": ([0, 0, 1, 1], [7] * 4),
    "one class": ([7] * 4, [0, 0, 1, 2]),
    "one of each": ([1] * 4, [7] * 4),
    "singleton clusters": ([0, 0, 1, 1], [0, 1, 2, 3]),
    "singletons on both sides": ([3, 2, 1, 0], [0, 1, 2, 3]),
    "singletons against one cluster": ([0, 1, 2, 3], [0] * 4),
    "independent": ([0, 0, 0, 1, 1, 1], [0, 1, 2, 0, 1, 2]),
    "unused numbers": ([0, 0, 9, 9], [-1, 10**12, 10**12, 4]),
    "text": (["a", "a", "b", "c"], np.array(["x", "y", "y", "y"])),
    "series": (pd.Series(list("aabc"), index=[3, 2, 1, 0]), pd.Series([True, True, False, True])),
    "200,000 labels": (MANY % 2, MANY % 6 // 2 * (MANY % 2)),
    "200,000 singletons": (MANY, MANY[::-1]),
    "200,000 nearly singletons": (np.maximum(MANY, 1), np.maximum(MANY, 2)),
    "200,000 nearly constant": (MANY < 1, MANY < 2),
}


@pytest.mark.filterwarnings("ignore:The number of unique classes")
@pytest.mark.parametrize("case", DEGENERATE)
def test_degenerate_labels_get_the_librarys_answer(by_hand, case):
    found = ours(by_hand, *DEGENERATE[case])
    assert_allclose(found, theirs(*DEGENERATE[case]), atol=1e-8)
    assert all(0 <= share <= 1 for share in found[3:])


def test_no_labels_at_all_agree_perfectly(by_hand):
    assert ours(by_hand, [], []) == [1, 1, 0, 1, 1, 1]


@pytest.mark.parametrize("name", SCORES)
@pytest.mark.parametrize(
    "bad", [[], [0, 1], [0, np.nan, np.nan], ["a", None, "b"], ["a", np.nan, "b"], np.eye(3), "abc"]
)
def test_missing_or_misshapen_labels_get_a_clear_error(by_hand, name, bad):
    for labelings in ([0, 0, 1], bad), (bad, [0, 0, 1]):
        with pytest.raises(ValueError, match="one label for each point"):
            getattr(by_hand, name)(*labelings)


def test_the_published_example(by_hand):
    """Manning, Raghavan and Schütze, Introduction to Information Retrieval, figure 16.4."""
    classes, clusters = np.array(list("xxxxxoxoooodxxddd")), np.repeat([0, 1, 2], [6, 6, 5])
    assert by_hand.pairs_together(classes, clusters) == 20
    assert by_hand.pairs_together(clusters) == 20 + 20
    assert by_hand.pairs_together(classes) == 20 + 24
    assert by_hand.rand_index(classes, clusters) == pytest.approx(0.68, abs=0.005)
    assert by_hand.v_measure(classes, clusters) == pytest.approx(0.3645617718571898, abs=1e-9)
    assert purity(classes, clusters) == pytest.approx(0.7058823529411765, abs=1e-9)


@pytest.mark.parametrize("seed", range(10))
def test_silhouettes_agree_with_scikit_learn(by_hand, seed):
    rng = np.random.default_rng(seed)
    X, labels = rng.normal(size=(40, 1 + seed)), rng.integers(2 + 3 * seed, size=40)
    expected = metrics.silhouette_samples(X, labels)
    assert_allclose(by_hand.silhouettes(X, labels), expected, atol=1e-8)


@pytest.mark.parametrize(
    ("X", "labels"),
    [
        (np.ones((4, 2)), [0, 0, 1, 1]),
        ([[0, 5], [0, 5], [3, 5], [3, 5]], [-1, -1, 40, 40]),
        (np.array([[0], [250], [3], [90]], dtype=np.uint8), ["a", "b", "a", "alone"]),
    ],
)
def test_degenerate_silhouettes_get_the_librarys_answer(by_hand, X, labels):
    expected = metrics.silhouette_samples(X, labels)
    assert_allclose(by_hand.silhouettes(X, labels), expected, atol=1e-8)


@pytest.mark.parametrize(
    ("X", "labels", "message"),
    [
        (np.eye(3), [0, 0, 0], "at least two clusters"),
        (MANY[:, None], MANY, "fewer clusters than points"),
        (np.eye(3), [0, 1], "inconsistent"),
        (np.eye(3), [0, 0, np.nan], "NaN"),
        ([[0], [1], [np.nan]], [0, 0, 1], "NaN"),
        (np.empty((0, 2)), [], "0 sample"),
    ],
)
def test_undefined_silhouettes_get_a_clear_error(by_hand, X, labels, message):
    with pytest.raises(ValueError, match=message):
        by_hand.silhouettes(X, labels)


def test_silhouettes_hold_no_square_table(by_hand):
    n = 1000
    tracemalloc.start()
    by_hand.silhouettes(MANY[:n, None], MANY[:n] // 2)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 8 * n * n / 10


def test_the_table_and_its_pairs_on_paper(lesson, says):
    both = classes, clusters = lesson.classes, lesson.clusters
    says(f"**row totals** {tuple(lesson.group_sizes(classes))}")
    says(f"**column totals** {tuple(lesson.group_sizes(clusters))}")
    says(f"not empty {tuple(lesson.group_sizes(*both))}")
    says(f"for our animals it is {purity(*map(np.array, both)):g}")
    assert purity(np.array(classes), np.arange(10)) == 1
    says(f"{len(MANY) ** 2 / 1e9:g} billion cells")

    count = Counter(lesson.verdicts)
    a, b, total = count["together in both"], count["apart in both"], count.total()
    in_classes, in_clusters = a + count["same class only"], a + count["same cluster only"]
    ri, ari = theirs(*both)[:2]
    says(f"rows: $15 + 6 = {in_classes}$")
    says(f"columns: $6 + 6 + 1 = {in_clusters}$")
    says(f"a = 6 + 1 + 1 + 1 = {a}$")
    says(f"b = {total} - {in_classes} - {in_clusters} + {a} = {b}$")
    says(f"= {a + b}/{total} = {ri:.3f}$")
    says(f"would give {in_classes} and {total - in_classes}")
    expected_a = in_classes * in_clusters / total
    by_chance = in_classes + in_clusters - 2 * expected_a
    says(f"{total} - {a + b} = {total - a - b}$")
    says(f"13/45 = {expected_a:.3f}$")
    says(f"1 - {total - a - b}/{by_chance:.2f} = {ari:.3f}$")
    says(f"1 - {by_chance:.2f}/{total} = {1 - by_chance / total:.3f}$")
    says(f"({ri:.4f} - 0.514)/(1 - 0.514) = {(round(ri, 4) - 0.514) / (1 - 0.514):.3f}$ again")
    says(f"{in_classes - a} + {in_clusters - a} = {total - a - b}$")


def test_the_expected_rand_index_is_the_mean_over_every_shuffle(by_hand):
    classes, clusters = [0, 0, 0, 0, 1, 1], [0, 0, 1, 1, 1, 2]
    expected = np.mean([by_hand.rand_index(classes, order) for order in permutations(clusters)])
    formula = (by_hand.rand_index(classes, clusters) - expected) / (1 - expected)
    assert_allclose(by_hand.adjusted_rand_index(classes, clusters), formula, atol=1e-8)


def test_the_lowest_ari(by_hand, says):
    labelings = [(0, *rest) for rest in product(range(2), range(3), range(4))]
    lowest = min(by_hand.adjusted_rand_index(*both) for both in product(labelings, repeat=2))
    says(f"lowest possible value is −{-lowest:g}")


def test_entropies_on_paper(lesson, says):
    both = lesson.classes, lesson.clusters
    table = pd.crosstab(*both).to_numpy() / 10
    rows, columns = table.sum(axis=1), table.sum(axis=0)
    of_c, of_k, of_cells = (stats.entropy(p) for p in (rows, columns, table.ravel()))
    c_given_k, k_given_c = columns @ stats.entropy(table), rows @ stats.entropy(table.T)
    mi, h, c, v = theirs(*both)[2:]
    assert_allclose([lesson.entropy(both[0]), lesson.entropy(*both)], [of_c, of_cells])
    assert_allclose([1 - c_given_k / of_c, 1 - k_given_c / of_k], [h, c])
    assert_allclose([mi / np.mean([of_c, of_k]), metrics.normalized_mutual_info_score(*both)], v)
    says(f"{{0.4}} = {of_c:.3f}.")
    says(f"H(K) = {of_k:.3f}$")
    says(rf"\cdot 0 = {c_given_k:.3f}.")
    says(f"{of_c:.3f} - {c_given_k:.3f} = {mi:.3f}")
    says(f"{of_k:.3f} - {k_given_c:.3f} = {mi:.3f}")
    says(rf"\cdot {stats.entropy(table[0]):.3f} + 0.4 \cdot 0.693 = {k_given_c:.3f}$")
    says(f"H(C, K) = {of_cells:.3f}$")
    says(f"{of_cells:.3f} - {of_k:.3f} = {c_given_k:.3f}")
    says(f"{{{mi:.3f}}}{{{of_c:.3f}}} = {h:.3f}")
    says(f"{{{mi:.3f}}}{{{of_k:.3f}}} = {c:.3f}")
    says(f"{{h + c}} = {v:.3f}")
    assert np.argmax(lesson.doubt) == 50
    says(rf"\ln 2 = {max(lesson.doubt):.3f}$")


def test_random_labels(lesson, says):
    def means(batch):
        return np.mean([ours(lesson, *labelings) for labelings in batch], axis=0)[[0, 1, 5]]

    fresh = np.random.default_rng(1).integers(10, size=(200, 2, 100))
    for batch in (lesson.tries[lesson.ks.index(10)], fresh):
        ri, ari, v = means(batch)
        says(f"About {ri:.2f}, far above")
        says(f"About {v:.2f}, and then over 0.7")
        assert abs(ari) < 0.005
    assert lesson.ks[3] == 10 and lesson.ks[-1] == 50
    assert means(lesson.tries[-1])[2] > 0.7


def test_one_silhouette_on_paper(lesson, says):
    assert_allclose(np.hypot(*lesson.seven.T), [0, 1, 3, 4, 6, 7, 9])
    says(f"(5 - 2)/5 = {lesson.silhouettes(lesson.seven, [0, 0, 0, 1, 1, 2, 2])[0]:g}$")


@pytest.mark.parametrize("seed", range(3))
def test_the_diagram_finds_the_cut_blob(lesson, seed):
    three, four = (KMeans(k, n_init=10, random_state=seed).fit_predict(lesson.X) for k in (3, 4))
    good, bad = (pd.Series(lesson.silhouettes(lesson.X, labels)) for labels in (three, four))
    assert good.min() > 0 and good.mean() > bad.mean()
    assert (good.groupby(three).max() > good.mean()).all()
    halves = np.argsort(np.bincount(four))[:2]
    assert set(np.flatnonzero(bad.groupby(four).mean() < bad.mean())) == set(halves)


def test_the_wrong_clustering_of_the_moons_has_the_higher_silhouette(lesson, says):
    right = lesson.silhouettes(lesson.moons, lesson.true_moons)
    wrong = lesson.silhouettes(lesson.moons, lesson.straight_cut)
    says(f"by {wrong.mean():.2f} to {right.mean():.2f}")
    assert lesson.adjusted_rand_index(lesson.true_moons, lesson.straight_cut) < 0.3
    inner_tips = [np.linalg.norm(lesson.moons - tip, axis=1).argmin() for tip in ([1, 0], [0, 0.5])]
    assert (right[inner_tips] < 0).all()
    for seed in range(1, 5):
        X, y = make_moons(200, noise=0.05, random_state=seed)
        cut = KMeans(2, random_state=seed).fit_predict(X)
        assert lesson.silhouettes(X, cut).mean() > lesson.silhouettes(X, y).mean() + 0.1


def test_what_the_explorer_shows(lesson, says):
    def bars(way, percent):
        lesson.draw_spoiled(way, percent)
        heights = [bar.get_height() for bar in plt.gcf().axes[1].patches]
        plt.close()
        return dict(zip([*lesson.scores, "s"], heights, strict=True))

    random = bars("label at random", 100)
    assert random.pop("RI") > 0.5 and np.abs([*random.values()]).max() < 0.06
    for percent in (50, 100):
        split = bars("split every class", percent)
        assert split["h"] == pytest.approx(1) and split["c"] < 0.7
        says(rf"\ln 3 = {split['MI']:.2f}$")
    assert bars("merge two classes", 50)["c"] < 0.9
    merged = bars("merge two classes", 100)
    assert merged["c"] == pytest.approx(1) and merged["h"] < 0.6


def test_the_raw_shards_have_the_higher_silhouette_and_the_lower_ari(lesson):
    (raw_silhouette, raw_ari), (scaled_silhouette, scaled_ari) = pottery_verdicts()
    assert raw_silhouette > scaled_silhouette + 0.05 and raw_ari < scaled_ari / 3
    variances = lesson.shards.var(axis=0)
    assert variances[0] > 0.98 * variances.sum()


def test_the_diagram_sorts_each_clusters_bars():
    ax = plot_silhouettes([0.1, -0.7, 0.5, 0.3], ["b", "a", "b", "a"])
    plt.close()
    assert [patch.get_data().values.tolist() for patch in ax.patches] == [[0.3, -0.7], [0.5, 0.1]]
    assert ax.get_xlim()[0] < -0.7
    assert_allclose(ax.lines[1].get_xdata(), 0.05)
