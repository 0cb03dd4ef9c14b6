import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.neural_network import MLPClassifier

from exercises.lesson14 import bake, verdicts


def row(*numbers):
    return "| " + " | ".join(f"{number:g}" for number in numbers).replace("-", "−") + " |"


@pytest.mark.parametrize("seed", range(5))
def test_algorithm_agrees_with_scikit_learn(by_hand, seed):
    X = np.random.default_rng(seed).normal(size=(20, 3))
    model = MLPClassifier([5, 4], "logistic", random_state=seed)
    model.partial_fit(X, X[:, 0] > 0, classes=[0, 1])
    layers = list(zip(model.coefs_, model.intercepts_, strict=True))
    outputs = by_hand.run_network(X, layers, by_hand.sigmoid)
    assert_allclose(outputs, model.predict_proba(X)[:, 1:], 0, 1e-8)


def test_no_rows_give_no_outputs_and_a_missing_value_is_refused(lesson):
    assert lesson.run_network(np.empty((0, 2)), lesson.by_design, lesson.step).shape == (0, 1)
    with pytest.raises(ValueError, match="NaN"):
        lesson.run_network([[np.nan, 1]], lesson.by_design, lesson.step)


def test_the_product_feature(lesson, says):
    says(r"[\,x_1 + x_2 - 2\,x_1 x_2 - \tfrac{1}{2} > 0\,]")
    for x1, x2 in lesson.corners:
        s = x1 + x2 - 2 * x1 * x2 - 1 / 2
        assert (s > 0, s < 0) == (x1 != x2, x1 == x2)
        says(row(x1, x2, x1 * x2, s, x1 ^ x2))
    spots = np.random.default_rng(0).uniform(-1, 2, (200, 2))
    chequered = np.not_equal(*(spots > 0.5).T)
    assert_array_equal(lesson.with_product(spots) @ [1, -2] > 0.5, chequered)
    x1, x2 = spots.T
    assert_allclose(x1 + x2 - 2 * x1 * x2 - 1 / 2, -2 * (x1 - 1 / 2) * (x2 - 1 / 2))
    says(f"{math.comb(64, 2):,} pairs")


def test_two_layers(lesson, says):
    says(r"[\,(x_1 \lor x_2) - (x_1 \land x_2) - \tfrac{1}{2} > 0\,]")
    outputs = lesson.run_network(lesson.corners, lesson.by_design, lesson.step)
    for (x1, x2), (h1, h2), [output] in zip(lesson.corners, lesson.H, outputs, strict=True):
        assert (h1, h2, output) == (x1 | x2, x1 & x2, x1 ^ x2)
        says(row(x1, x2, h1, h2, h1 - h2 - 1 / 2, output))


def test_the_corner_crosses_at_about_80_percent(lesson, says):
    corner = np.array([[0, 1]])
    hidden = lesson.run_network(corner, [(6 * lesson.W1, 6 * lesson.b1)], lesson.sigmoid)
    before, after = (np.vstack([corner, hidden]) @ lesson.W2 + lesson.b2).ravel()
    says(f"about {round(before / (before - after), 1):.0%} of the way")


@pytest.mark.parametrize("seed", range(3))
def test_two_layers_without_an_activation_are_one(by_hand, seed):
    X, W1, W2, (b1, b2, _) = np.random.default_rng(seed).normal(size=(4, 3, 3))
    deep = by_hand.run_network(X, [(W1, b1), (W2, b2)], lambda s: s)
    assert_allclose(deep, X @ (W1 @ W2) + b1 @ W2 + b2, 0, 1e-8)


def test_without_its_steps_our_network_is_constant(lesson):
    assert np.ptp(lesson.run_network(lesson.corners, lesson.by_design, lambda s: s)) == 0


def test_the_learnt_units_mean_neither_and_both(lesson):
    (W, b), (votes, _) = lesson.learnt
    assert_array_equal((lesson.corners @ W + b > 0).T, [[1, 0, 0, 0], [0, 0, 0, 1]])
    assert (votes < 0).all()


def test_the_runs_shown(lesson, says):
    assert_array_equal(lesson.learner.predict(lesson.corners), lesson.xor)
    assert lesson.solved == {2: 7, 4: 12}
    says(f"Only {lesson.solved[2]}.")


@pytest.mark.parametrize(("units", "least", "most"), [(2, 20, 30), (4, 47, 50)])
def test_two_units_learn_xor_half_the_time_and_four_nearly_always(lesson, units, least, most):
    runs = [lesson.new_network([units], s).fit(lesson.corners, lesson.xor) for s in range(12, 50)]
    solved = sum(run.score(lesson.corners, lesson.xor) == 1 for run in runs)
    assert least <= lesson.solved[units] + solved <= most


def test_only_the_tanh_layer_follows_the_moons_and_not_from_every_start(lesson, says):
    new = lesson.X_new, lesson.y_new

    def scores(sizes, activation):
        networks = (lesson.new_network(sizes, seed, activation) for seed in range(10))
        return np.array([network.fit(lesson.X, lesson.y).score(*new) for network in networks])

    straight, bent = scores([4, 4, 4], "identity"), scores([4], "tanh")
    assert lesson.straight.score(*new) <= straight.max() < 0.9 < 0.95 < lesson.bent.score(*new)
    says(f"finds this zigzag from {(bent > 0.95).sum()},")
    assert bent[bent <= 0.95].max() <= straight.max() + 0.01


def test_the_zigzag_runs_along_units_3_1_and_2(lesson):
    across = np.linspace(-1.5, 2.5, 400)
    level = np.column_stack([across, np.full(400, 0.25)])
    crossings = level[np.flatnonzero(np.diff(lesson.bent.predict(level)))]
    W, b = lesson.bent.coefs_[0], lesson.bent.intercepts_[0]
    distances = np.abs(crossings @ W + b) / np.linalg.norm(W, axis=0)
    assert_array_equal(distances.argmin(axis=1) + 1, [3, 1, 2])


def test_it_is_sure_almost_everywhere(lesson):
    spots = np.random.default_rng(0).uniform([-6, -2.5], [7, 3], (2000, 2))
    assert np.mean(lesson.bent.predict_proba(spots).max(axis=1) > 0.95) > 0.9


def test_features_with_large_values_jam_the_training(lesson):
    loaves, is_good = lesson.loaves, lesson.is_good
    scaled = (loaves - loaves.mean(axis=0)) / loaves.std(axis=0)
    for seed in range(3):
        raw, fair = (
            lesson.new_network([4], seed).fit(X, is_good).score(X, is_good)
            for X in (loaves, scaled)
        )
        assert raw < 0.75 < 0.95 < fair


def test_the_verdicts_that_answers_are_compared_with_are_all_true():
    assert_array_equal(verdicts(), bake()[1][200:] == 0)
