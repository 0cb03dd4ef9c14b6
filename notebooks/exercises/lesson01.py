"""Exercises for lesson 01: PCA is a rotation."""

import numpy as np
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA

from exercises.checker import Exercise


def shadow() -> np.ndarray:
    """(3, 4) has length 5, so w = (0.6, 0.8). The score is 3 + 4 = 7, and the shadow is 7w."""
    w = np.array([3, 4]) / 5
    score = np.array([5, 5]) @ w
    return score * w


def direction_too_long() -> np.ndarray:
    """A direction must have length 1. Divide (3, 4) by its length before you use it."""
    return 35.0 * np.array([3, 4])


def shortened_once() -> np.ndarray:
    """You used (3, 4) in one step and the unit direction in the other. Both steps need length 1."""
    return 7.0 * np.array([3, 4])


def stopped_at_the_score() -> float:
    """That is the score, a distance along the line. Walk that far along w to reach the shadow."""
    return 7.0


one_shadow = Exercise(
    "One shadow, on paper",
    reference=shadow,
    mistakes=[direction_too_long, shortened_once, stopped_at_the_score],
    hints=[
        "First make a direction w of length 1 that points the same way as (3, 4).",
        "The score is the dot product of the point with w.",
        "w = (0.6, 0.8), and the shadow is the score times w.",
    ],
)


def flatten(X: np.ndarray, w: np.ndarray) -> np.ndarray:
    """Centre, take each point's score, walk that far along w, and add the mean back."""
    mean = X.mean(axis=0)
    scores = (X - mean) @ w
    return np.outer(scores, w) + mean


def never_centered(X: np.ndarray, w: np.ndarray) -> np.ndarray:
    """Your line passes through the origin. Subtract the mean first, and add it back at the end."""
    return np.outer(X @ w, w)


def left_centered(X: np.ndarray, w: np.ndarray) -> np.ndarray:
    """You subtracted the mean and did not add it back, so the shadows lie around the origin."""
    return np.outer((X - X.mean(axis=0)) @ w, w)


def added_but_never_subtracted(X: np.ndarray, w: np.ndarray) -> np.ndarray:
    """You add the mean at the end, but took the scores without subtracting it first."""
    return np.outer(X @ w, w) + X.mean(axis=0)


def one_mean_for_all(X: np.ndarray, w: np.ndarray) -> np.ndarray:
    """`X.mean()` is one number for the whole table. Each column needs its own: `axis=0`."""
    return np.outer((X - X.mean()) @ w, w) + X.mean()


def only_scores(X: np.ndarray, w: np.ndarray) -> np.ndarray:
    """These are the scores, one number per point. Turn each back into a point on the line."""
    return (X - X.mean(axis=0)) @ w


rng = np.random.default_rng(1)

there_and_back = Exercise(
    "There and back",
    reference=flatten,
    cases=[
        (np.array([[1.0, 5.0], [3.0, 4.0], [5.0, 9.0]]), np.array([0.6, 0.8])),
        (rng.normal([4, -2, 7], size=(6, 3)), np.array([2, -1, 2]) / 3),
        (rng.normal([1, 9, 3, -5], size=(20, 4)), np.array([1, 1, -1, 1]) / 2),
    ],
    mistakes=[
        never_centered,
        left_centered,
        added_but_never_subtracted,
        one_mean_for_all,
        only_scores,
    ],
    hints=[
        "There are four steps: subtract the mean, take the scores, make shadows, add the mean.",
        "`X.mean(axis=0)` is the mean point, and `(X - mean) @ w` gives one score per row.",
        "`np.outer(scores, w)` has one row per score: that score times w.",
    ],
)


def iris_share() -> float:
    """Divide the variance along the first component by the sum over all four."""
    variances = PCA().fit(load_iris().data).explained_variance_
    return variances[0] / variances.sum()


def gave_the_variance() -> float:
    """That is the variance along the first component. Divide it by the total variance."""
    return PCA().fit(load_iris().data).explained_variance_[0]


def total_of_too_few() -> float:
    """Your total has two components in it. The flowers have four features, so it needs all four."""
    variances = PCA(2).fit(load_iris().data).explained_variance_
    return variances[0] / variances.sum()


def took_a_feature() -> float:
    """That is the share of the widest original column. The first component is a mix of all four."""
    variances = load_iris().data.var(axis=0)
    return variances.max() / variances.sum()


def gave_a_percentage() -> float:
    """That is the right share as a percentage. Give it as a number between 0 and 1."""
    return 100 * iris_share()


four_to_one = Exercise(
    "Four measurements into one",
    reference=iris_share,
    mistakes=[gave_the_variance, total_of_too_few, took_a_feature, gave_a_percentage],
    hints=[
        "Fit `PCA()` to `flowers`, keeping every component.",
        "`explained_variance_` holds the variance along each component. They add up to the total.",
    ],
)
