"""Exercises for lesson 06: NMF and t-SNE."""

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.decomposition import NMF, PCA

from exercises.checker import Exercise


def new_amounts() -> np.ndarray:
    """The copy WH is (1, 3, 2). The top is (6, 8), the bottom (4, 5), and W is multiplied by
    their ratio."""
    X, W, H = np.array([4, 2, 6]), np.array([1, 2]), np.array([[1, 1, 0], [0, 1, 1]])
    return W * (X @ H.T) / (W @ H @ H.T)


def only_the_ratio() -> np.ndarray:
    """That is the fraction. Multiply the old amounts by it."""
    return np.array([6 / 4, 8 / 5])


def upside_down() -> np.ndarray:
    """The fraction is upside down. The data goes on top, so that a faint copy gets stronger."""
    return np.array([1, 2]) / only_the_ratio()


def added_the_ratio() -> np.ndarray:
    """You added the fraction to the old amounts. This update multiplies them by it."""
    return np.array([1, 2]) + only_the_ratio()


def never_divided() -> np.ndarray:
    """You multiplied by the top alone. Divide by the bottom: the same dot products for the copy."""
    return np.array([1, 2]) * [6.0, 8.0]


def divided_by_the_parts() -> np.ndarray:
    """Your bottom leaves out the amounts. Make the copy WH first, and dot that with each part."""
    return never_divided() / 2


one_update = Exercise(
    "One update, on paper",
    reference=new_amounts,
    mistakes=[only_the_ratio, upside_down, added_the_ratio, never_divided, divided_by_the_parts],
    hints=[
        "First make the copy WH: 1 of the first part plus 2 of the second.",
        "The top holds the dot product of X with each part. The bottom does the same for the copy.",
        "The first amount becomes 1 × 6 / 4.",
    ],
)


def neighbors_kept(X: np.ndarray, Z: np.ndarray, count: int) -> float:
    """Sort each row of distances, skip the point itself, and compare the two sets of neighbours."""
    before = cdist(X, X).argsort(axis=1)[:, 1 : count + 1]
    after = cdist(Z, Z).argsort(axis=1)[:, 1 : count + 1]
    shared = [len(set(before[i]) & set(after[i])) for i in range(len(X))]
    return sum(shared) / (len(X) * count)


def counted_itself(X: np.ndarray, Z: np.ndarray, count: int) -> float:
    """Each point counts as its own neighbour, at distance 0. Skip the first place in each row."""
    others = neighbors_kept(X, Z, count - 1) if count > 1 else 0
    return (1 + (count - 1) * others) / count


def kept_itself_too(X: np.ndarray, Z: np.ndarray, count: int) -> float:
    """Each of your lists still starts with the point itself. Take places 1 to `count` only."""
    return neighbors_kept(X, Z, count) + 1 / count


def compared_in_order(X: np.ndarray, Z: np.ndarray, count: int) -> float:
    """You compared first with first and second with second. Order does not matter: use sets."""
    same_place = cdist(X, X).argsort(axis=1) == cdist(Z, Z).argsort(axis=1)
    return same_place[:, 1 : count + 1].mean()


def gave_a_count(X: np.ndarray, Z: np.ndarray, count: int) -> float:
    """That is the mean number of neighbours kept. Divide by `count` to make it a share."""
    return count * neighbors_kept(X, Z, count)


def summed_the_shares(X: np.ndarray, Z: np.ndarray, count: int) -> float:
    """That is the sum of the points' shares. Take their mean."""
    return len(X) * neighbors_kept(X, Z, count)


four = np.array([[0.0, 0.0], [1.0, 5.0], [3.0, 0.0], [7.0, 1.0]])
many = np.random.default_rng(6).normal(size=(30, 4))

neighbors_survive = Exercise(
    "Judge a map without labels",
    reference=neighbors_kept,
    cases=[(four, four[:, :1], 1), (many[:8], many[:8, :2], 3), (many, many[:, :2], 5)],
    mistakes=[counted_itself, kept_itself_too, compared_in_order, gave_a_count, summed_the_shares],
    hints=[
        "`cdist(X, X).argsort(axis=1)` lists the points for each row, nearest first.",
        "The first in each list is the point itself, so take places 1 to `count`.",
        "`len(set(a) & set(b))` counts what two lists share.",
    ],
)


def load_buildings() -> np.ndarray:
    """Made-up electricity use: 60 buildings by 24 hours."""
    rng = np.random.default_rng(0)
    peaks, widths = np.array([[10], [13], [18]]), np.array([[3], [2], [4]])
    activities = np.exp(-(((np.arange(24) - peaks) / widths) ** 2))
    amounts = rng.uniform(size=(60, 3)) ** 3 * [6, 10, 8]
    return amounts @ activities + rng.uniform(0, 0.05, size=(60, 24))


def peak_hours() -> np.ndarray:
    """Electricity adds up, so use NMF. Each row of `components_` is one activity's day."""
    parts = NMF(3, init="nndsvda", max_iter=2000, random_state=0).fit(load_buildings()).components_
    return np.sort(parts.argmax(axis=1))


def used_pca() -> np.ndarray:
    """Those are the peaks of PCA's components, which mix the activities. Use parts that add up."""
    return np.sort(PCA(3).fit(load_buildings()).components_.argmax(axis=1))


def busiest_overall() -> np.ndarray:
    """Those are the busiest hours of all buildings together. Separate the activities first."""
    return np.sort(load_buildings().sum(axis=0).argsort()[-3:])


def counted_from_one() -> np.ndarray:
    """Each is one hour late. The first column is hour 0."""
    return peak_hours() + 1


def in_any_order(received: np.ndarray, expected: np.ndarray) -> bool:
    return sorted(received) == sorted(expected)


busy_hours = Exercise(
    "A day in sixty buildings",
    reference=peak_hours,
    mistakes=[used_pca, busiest_overall, counted_from_one],
    same=in_any_order,
    hints=[
        "Fit `NMF(3, max_iter=2000)` to `power`, without centring or scaling it.",
        "`components_` has a row per activity and a column per hour. Plot its rows.",
        "`argmax(axis=1)` finds the hour at which each row peaks.",
    ],
)
