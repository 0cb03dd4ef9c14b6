import numpy as np
import pandas as pd


def flatten(X, w):
    middle = sum(X) / len(X)
    return [middle + np.dot(row - middle, w) * w for row in X]


RIGHT = {
    "one_shadow": [[4.2, 5.6], (21 / 5, 28 / 5), pd.Series([4.2, 5.6])],
    "there_and_back": [flatten, lambda X, w: pd.DataFrame(flatten(X, -w))],
    "four_to_one": [0.92, 0.925, np.array([0.9246])],
}
