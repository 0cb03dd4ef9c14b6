import numpy as np
import pandas as pd
from sklearn.datasets import load_iris


def flatten(X, w):
    middle = sum(X) / len(X)
    return [middle + np.dot(row - middle, w) * w for row in X]


flowers = load_iris().data
U, S, _ = np.linalg.svd(flowers - flowers.mean(axis=0), full_matrices=False)
mean_miss = np.linalg.norm((U * S)[:, 1:], axis=1).mean()

RIGHT = {
    "one_shadow": [[4.2, 5.6], (21 / 5, 28 / 5), pd.Series([4.2, 5.6])],
    "there_and_back": [flatten, lambda X, w: pd.DataFrame(flatten(X, -w))],
    "four_to_one": [mean_miss, round(mean_miss, 2), np.array([mean_miss.round(3)])],
}
