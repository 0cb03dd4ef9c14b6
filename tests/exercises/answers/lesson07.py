import pandas as pd
from lesson_runner import run_cells
from scipy.stats import zscore
from sklearn.datasets import load_wine
from sklearn.metrics import adjusted_rand_score


def by_variance(X, labels):
    groups = pd.DataFrame(X).groupby(labels)
    return groups.var(ddof=0).sum(axis=1) * groups.size()


def by_pairs(X, labels):
    parts = [X[labels == j] for j in sorted(set(labels))]
    return [sum((a - b) @ (a - b) for a in part for b in part) / (2 * len(part)) for part in parts]


wines, grape = load_wine(return_X_y=True)
scaled = zscore(wines, ddof=1)
*_, (labels, _) = run_cells("07", ("imports", "algorithm")).kmeans_steps(
    scaled, scaled[[0, 60, 130]]
)
agreement = adjusted_rand_score(labels, grape)

RIGHT = {
    "one_round": [52, 52.0, [52]],
    "loosest_cluster": [by_variance, by_pairs],
    "three_grapes": [agreement, round(agreement, 2)],
}
