from collections import Counter

import numpy as np
import pandas as pd
from scipy import stats
from scipy.cluster import hierarchy
from sklearn import metrics

from exercises.lesson11 import load_pottery

shards, kilns = load_pottery()


def by_counting(classes, clusters):
    best = {}
    for (cluster, _), count in Counter(zip(clusters, classes, strict=True)).items():
        best[cluster] = max(best.get(cluster, 0), count)
    return sum(best.values()) / len(classes)


def with_scipy(table):
    labels = hierarchy.fcluster(hierarchy.linkage(table, "ward"), 3, "maxclust")
    return metrics.silhouette_score(table, labels), metrics.adjusted_rand_score(labels, kilns)


eight = list("AAAAABBB"), [0, 0, 0, 0, 1, 1, 1, 1]
line = np.array([[0], [2], [7], [9], [13], [16], [18]]), [0, 0, 0, 1, 1, 2, 2]

RIGHT = {
    "eight_points": [
        [0.75, 0.49],
        (3 / 4, 0.495),
        [metrics.rand_score(*eight), metrics.adjusted_rand_score(*eight)],
    ],
    "one_silhouette": [-0.33, -1 / 3, metrics.silhouette_samples(*line)[2]],
    "majority_vote": [by_counting, lambda y, found: pd.crosstab(y, found).max().sum() / len(y)],
    "two_verdicts": [
        [[0.49, 0.12], [0.34, 0.89]],
        [with_scipy(shards), with_scipy(stats.zscore(shards, ddof=1))],
    ],
}
