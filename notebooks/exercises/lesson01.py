"""Exercises for lesson 01: PCA is a rotation."""

import functools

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


def gave_the_miss() -> np.ndarray:
    """That is the step from the shadow to the point. The shadow itself lies on the line."""
    return np.array([5, 5]) - shadow()


def projected_the_other_way() -> np.ndarray:
    """That is the shadow of (3, 4) on the line towards (5, 5). Swap their roles."""
    return np.array([3.5, 3.5])


one_shadow = Exercise(
    "One shadow, on paper",
    reference=shadow,
    mistakes=[
        direction_too_long,
        shortened_once,
        stopped_at_the_score,
        gave_the_miss,
        projected_the_other_way,
    ],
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


def multiplied_entry_by_entry(X: np.ndarray, w: np.ndarray) -> np.ndarray:
    """`*` multiplies entry by entry. A score adds those products up: use `@`."""
    return (X - X.mean(axis=0)) * w * w + X.mean(axis=0)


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
        multiplied_entry_by_entry,
    ],
    hints=[
        "There are four steps: subtract the mean, take the scores, make shadows, add the mean.",
        "`X.mean(axis=0)` is the mean point, and `(X - mean) @ w` gives one score per row.",
        "`np.outer(scores, w)` has one row per score: that score times w.",
    ],
)


def mean_miss() -> float:
    """Go to one score and back. A miss is the root of a row's summed squared differences."""
    flowers = load_iris().data
    pca = PCA(n_components=1).fit(flowers)
    differences = flowers - pca.inverse_transform(pca.transform(flowers))
    return np.sqrt((differences**2).sum(axis=1)).mean()


@functools.cache
def iris_differences(k: int = 1) -> np.ndarray:
    flowers = load_iris().data
    pca = PCA(n_components=k).fit(flowers)
    return flowers - pca.inverse_transform(pca.transform(flowers))


def left_squared() -> float:
    """That is the mean of the squared misses. Take each flower's square root before the mean."""
    return (iris_differences() ** 2).sum(axis=1).mean()


def root_taken_last() -> float:
    """You took the mean and then the root. Take each flower's root first, and then the mean."""
    return np.sqrt(left_squared())


def feature_by_feature() -> float:
    """You averaged single measurements. A miss is one distance across all four, by Pythagoras."""
    return np.abs(iris_differences()).mean()


def summed_down_the_columns() -> float:
    """You added up each column. A flower is a row, so add its squares with `axis=1`."""
    return np.sqrt((iris_differences() ** 2).sum(axis=0)).mean()


def kept_two() -> float:
    """That is the miss with two scores kept. Keep only the first: `n_components=1`."""
    return np.linalg.norm(iris_differences(2), axis=1).mean()


def kept_all() -> float:
    """Nothing was lost, so you kept all four scores. Keep only the first: `n_components=1`."""
    return 0.0


four_to_one = Exercise(
    "Four measurements into one",
    reference=mean_miss,
    mistakes=[
        left_squared,
        root_taken_last,
        feature_by_feature,
        summed_down_the_columns,
        kept_two,
        kept_all,
    ],
    hints=[
        "Fit `PCA(n_components=1)` to `flowers`. Then `transform`, and `inverse_transform`.",
        "Subtract the result from `flowers`. Each row now holds one flower's four differences.",
        "Square them, add up each row and take the root: 150 distances. Then take their mean.",
    ],
)
