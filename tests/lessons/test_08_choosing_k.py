import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.cluster import KMeans, kmeans_plusplus
from sklearn.metrics import adjusted_rand_score, silhouette_samples, silhouette_score
from sklearn.svm import SVC

from exercises import lesson08


class LibraryDice:
    """Draws rows with the random numbers that scikit-learn's k-means++ would use."""

    def __init__(self, seed):
        self.state = np.random.RandomState(seed)

    def choice(self, X, p=None):
        return X[self.state.choice(len(X), p=np.full(len(X), 1 / len(X)) if p is None else p)]


def inertia_of(X, labels):
    return sum(X[labels == j].var(axis=0).sum() * (labels == j).sum() for j in set(labels))


@pytest.mark.parametrize("seed", range(15))
def test_agrees_with_scikit_learn(by_hand, seed):
    X, k = np.random.default_rng(seed).normal(3, size=(60, 1 + seed % 4)), 1 + seed
    expected, _ = kmeans_plusplus(X, k, n_local_trials=1, random_state=seed)
    assert_allclose(by_hand.kmeans_plus_plus(X, k, LibraryDice(seed)), expected, rtol=1e-8)


@pytest.mark.parametrize("seed", range(5))
def test_duplicates_are_never_picked_twice(by_hand, seed):
    distinct = np.array([[0, 7], [16, 7], [240, 7]], dtype=np.uint8)
    centers = by_hand.kmeans_plus_plus(distinct.repeat(9, axis=0), 3, np.random.default_rng(seed))
    assert_array_equal(np.sort(centers, axis=0), distinct)


@pytest.mark.parametrize(
    ("X", "k", "message"),
    [
        ([[1], [1], [2]], 3, "3 different points"),
        ([[1], [2]], 10**9, "different points"),
        ([[1], [2]], 0, "at least 1"),
        ([[1], [np.nan]], 1, "NaN"),
        (np.empty((0, 2)), 1, "0 sample"),
        ([1, 2], 1, "2D array"),
    ],
)
def test_bad_input_is_refused(by_hand, X, k, message):
    with pytest.raises(ValueError, match=message):
        by_hand.kmeans_plus_plus(X, k, np.random.default_rng(0))


def test_chances_on_paper(by_hand, says):
    points, rng = np.array([[0], [1], [2], [9], [10]]), np.random.default_rng(0)
    gaps = points.ravel() ** 2
    says("| gap | " + " | ".join(map(str, gaps)))
    says("| chance | 0 | " + " | ".join(f"{gap}/{gaps.sum()}" for gap in gaps[1:]))
    says(f"{gaps[3:].sum() / gaps.sum():.0%} of the time")
    picks = np.array([by_hand.kmeans_plus_plus(points, 2, rng).ravel() for _ in range(2000)])
    assert np.mean(picks[picks[:, 0] == 0, 1] >= 9) == pytest.approx(0.97, abs=0.02)


def test_the_elbow(lesson, says):
    drops = -np.diff(list(lesson.inertias.values()))
    assert (drops > 0).all()
    says(f"The fifth centre saves {drops[3]:.0f}. The sixth saves only {drops[4]:.0f}.")
    assert list(np.argsort(drops[1:] / drops[:-1])[:2] + 2) == [5, 2]
    left, right = np.sort(lesson.models[2].cluster_centers_[:, 0])
    assert left < 3 < 9 < right


def test_the_silhouette(lesson, says):
    on_paper = silhouette_samples([[0], [2], [7], [9]], [0, 0, 1, 1])
    assert_allclose(on_paper, [6 / 8, 4 / 6, 4 / 6, 6 / 8])
    says(f"4/6 and 6/8, which is {on_paper.mean():.3f}")
    assert max(lesson.silhouettes, key=lesson.silhouettes.get) == 5
    says(f"Our clumps reach {lesson.silhouettes[5]:.2f}")
    assert_allclose(lesson.box_silhouettes, 0.4, atol=0.07)


@pytest.mark.parametrize("seed", range(1, 4))
def test_noise_has_an_elbow_too(by_hand, seed):
    noise = np.random.default_rng(seed).uniform(size=(250, 2))
    inertias = np.array([by_hand.fit_kmeans(noise, k).inertia_ for k in range(1, 10)])
    assert_allclose(inertias, inertias[0] / np.arange(1, 10), rtol=0.25)
    assert inertias[2] - inertias[3] > 2 * (inertias[3] - inertias[4])


def test_limits_of_the_comparison_with_a_box(by_hand):
    def score(X):
        return silhouette_score(X, by_hand.fit_kmeans(X, 2).labels_)

    rng = np.random.default_rng(0)
    assert score(rng.uniform(size=(250, 10))) < 0.2
    assert score(rng.lognormal(size=(250, 2))) > 0.55


def test_starts(lesson, says):
    says(f"one start in {round(8**8 / math.factorial(8), -2):.0f}")
    assert sorted(np.bincount(lesson.unlucky.labels_))[2:] == [30] * 5 + [60]
    assert np.isclose(lesson.plain, lesson.lowest).mean() < 0.25
    assert 1 - np.isclose(lesson.spread, lesson.lowest).mean() == pytest.approx(1 / 3, abs=0.05)
    says(f"$3^5 = {3**5}$")
    library = [KMeans(8, random_state=seed).fit(lesson.eight).inertia_ for seed in range(30)]
    assert np.isclose(library, lesson.lowest).mean() > 0.9
    one_start = [KMeans(9, n_init=1, random_state=seed).fit(lesson.noise) for seed in range(5)]
    default = [KMeans(9, random_state=seed).fit(lesson.noise) for seed in range(5)]
    assert_allclose([m.inertia_ for m in default], [m.inertia_ for m in one_start])


def test_wrong_answers_have_lower_inertia_than_the_true_groups(lesson):
    truths = {
        "Stretched": lesson.bars[:, 1] > 1.5,
        "Unequal": lesson.make_blobs(
            [270, 30], centers=lesson.homes, cluster_std=lesson.widths, random_state=0
        )[1],
        "Curved": lesson.make_moons(300, noise=0.05, random_state=0)[1],
    }
    for name, points in lesson.shapes.items():
        model = lesson.fit_kmeans(points, 2)
        assert adjusted_rand_score(truths[name], model.labels_) < 0.3
        assert model.inertia_ < inertia_of(points, truths[name])
    line = SVC(kernel="linear", C=100).fit(lesson.moons, truths["Curved"])
    assert line.score(lesson.moons, truths["Curved"]) < 0.95


def test_awkward_groups_are_found_once_they_are_far_apart(lesson):
    moon = lesson.make_moons(300, noise=0.05, random_state=0)[1]
    small = np.linalg.norm(lesson.unequal - lesson.homes[1], axis=1).argsort().argsort() < 30
    for points, group, shift in [
        (lesson.bars, lesson.bars[:, 1] > 1.5, [0, 20]),
        (lesson.unequal, small, [20, 0]),
        (lesson.moons, moon, [0, -20]),
    ]:
        labels = lesson.fit_kmeans(points + np.outer(group, shift), 2).labels_
        assert adjusted_rand_score(group, labels) == 1


def test_outlier_and_units(lesson):
    upper = lesson.pair[:, 1] > 2
    assert sorted(np.bincount(lesson.fit_kmeans(lesson.with_outlier, 2).labels_)) == [1, 100]
    apart = inertia_of(lesson.pair, upper)
    ignored = inertia_of(lesson.with_outlier, np.append(upper, True))
    merged = inertia_of(lesson.pair, np.zeros(100))
    assert_allclose([ignored - apart, merged - apart], [900, 400], rtol=0.05)
    assert 200 < np.ptp(lesson.rescaled[:, 0]) < 250
    assert adjusted_rand_score(upper, lesson.fit_kmeans(lesson.rescaled, 2).labels_) < 0.05
    assert adjusted_rand_score(upper, lesson.fit_kmeans(lesson.standardized, 2).labels_) == 1


def test_the_mystery_table_misleads_as_the_exercise_says(by_hand):
    raw = lesson08.mystery_table()
    scores = {k: silhouette_score(raw, by_hand.fit_kmeans(raw, k).labels_) for k in range(2, 9)}
    assert max(scores, key=scores.get) == lesson08.left_unscaled()
    assert lesson08.gave_a_position() == lesson08.best_k() - 2
