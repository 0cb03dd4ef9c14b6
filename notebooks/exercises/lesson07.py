"""Exercises for lesson 07: k-means, step by step."""

import numpy as np
from sklearn.cluster import KMeans
from sklearn.datasets import load_wine
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import StandardScaler

from exercises.checker import Exercise


def inertia_after_a_round() -> int:
    """1 and 3 go to the centre at 0, which moves to 2. The rest go to 8, which moves to 11."""
    left = (1 - 2) ** 2 + (3 - 2) ** 2
    right = (6 - 11) ** 2 + (11 - 11) ** 2 + (16 - 11) ** 2
    return left + right


def never_moved() -> int:
    """That is the inertia after assigning. Now move each centre to the mean of its points."""
    return 1 + 9 + 4 + 9 + 64


def added_plain_distances() -> int:
    """You added the distances. Square each one first."""
    return 1 + 1 + 5 + 0 + 5


def assigned_again() -> int:
    """You let the point 6 change cluster after the move. That belongs to the second round."""
    return 1 + 1 + 16 + 0 + 25


def averaged() -> float:
    """That is the mean squared distance. Inertia is the sum: do not divide by 5."""
    return inertia_after_a_round() / 5


one_round = Exercise(
    "One round, on paper",
    reference=inertia_after_a_round,
    mistakes=[never_moved, added_plain_distances, assigned_again, averaged],
    hints=[
        "Assign first. The boundary lies halfway between the centres, at 4.",
        "The clusters are {1, 3} and {6, 11, 16}. Move each centre to its cluster's mean.",
        "Add up the five squared distances to the new centres, 2 and 11.",
    ],
)


def cluster_inertias(X: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Pick out each cluster's rows, subtract their mean, then square and add up everything."""
    totals = []
    for j in range(labels.max() + 1):
        members = X[labels == j]
        totals.append(((members - members.mean(axis=0)) ** 2).sum())
    return np.array(totals)


def split(X: np.ndarray, labels: np.ndarray) -> list[np.ndarray]:
    return [X[labels == j] for j in np.unique(labels)]


def did_not_square(X: np.ndarray, labels: np.ndarray) -> list[float]:
    """You added the distances. Inertia adds their squares."""
    return [np.linalg.norm(part - part.mean(axis=0), axis=1).sum() for part in split(X, labels)]


def mean_for_sum(X: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """You averaged over each cluster's points. Inertia is their sum."""
    return cluster_inertias(X, labels) / np.bincount(labels)


def center_is_one_number(X: np.ndarray, labels: np.ndarray) -> list[float]:
    """Your centre is a single number. It needs a mean for each feature: `mean(axis=0)`."""
    return [((part - part.mean()) ** 2).sum() for part in split(X, labels)]


def one_center_for_all(X: np.ndarray, labels: np.ndarray) -> list[float]:
    """You measured from the mean of all the points. Each cluster has its own centre."""
    return [((part - X.mean(axis=0)) ** 2).sum() for part in split(X, labels)]


def gave_the_total(X: np.ndarray, labels: np.ndarray) -> float:
    """That is the total over all the clusters. Return one number for each cluster."""
    return cluster_inertias(X, labels).sum()


rng = np.random.default_rng(7)

loosest_cluster = Exercise(
    "Which cluster is loosest?",
    reference=cluster_inertias,
    cases=[
        (np.array([[0.0, 1.0], [8.0, 2.0], [4.0, 1.0], [8.0, 8.0]]), np.array([0, 1, 0, 1])),
        (rng.normal([4, -2, 7], size=(6, 3)), np.array([2, 0, 0, 1, 2, 0])),
        (rng.normal([1, 9, 3, -5], size=(23, 4)), rng.permutation(23) % 5),
    ],
    mistakes=[
        did_not_square,
        mean_for_sum,
        center_is_one_number,
        one_center_for_all,
        gave_the_total,
    ],
    hints=[
        "Loop over the cluster numbers. `X[labels == j]` holds the points of cluster j.",
        "The centre of those points is their `mean(axis=0)`.",
        "Subtract the centre, square every entry, and take the `sum()` of them all.",
    ],
)


def wine_agreement() -> float:
    """Standardise, take the starting centres from the standardised table, and fit."""
    wines, grape = load_wine(return_X_y=True)
    scaled = StandardScaler().fit_transform(wines)
    model = KMeans(n_clusters=3, init=scaled[[0, 60, 130]]).fit(scaled)
    return adjusted_rand_score(grape, model.labels_)


def wine_clusters(*, scale: bool) -> np.ndarray:
    wines = load_wine().data
    table = StandardScaler().fit_transform(wines) if scale else wines
    return KMeans(3, init=table[[0, 60, 130]]).fit_predict(table)


def left_unscaled() -> float:
    """That is the score in raw units, where one feature, proline, decides. Standardise first."""
    return adjusted_rand_score(load_wine().target, wine_clusters(scale=False))


def counted_equal_numbers() -> float:
    """That is the share of cluster numbers that equal the class. Use `adjusted_rand_score`."""
    return np.mean(wine_clusters(scale=True) == load_wine().target)


three_grapes = Exercise(
    "Three grapes",
    reference=wine_agreement,
    mistakes=[left_unscaled, counted_equal_numbers],
    hints=[
        "`scaled = StandardScaler().fit_transform(wines)`, and the start is rows of `scaled`.",
        "Give `init=scaled[[0, 60, 130]]` to `KMeans`, or take the last step of `kmeans_steps`.",
        "`adjusted_rand_score` takes the true classes and the labels that you found.",
    ],
)
