import numpy as np
from sklearn.datasets import load_diabetes


def dropped_scores_squared(X, k):
    U, S, _ = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    return [row @ row for row in (U * S)[:, k:]]


eigenvalues = np.linalg.eigvalsh(np.corrcoef(load_diabetes().data.T))[::-1]

RIGHT = {
    "two_rules": [[4, 2], (4.0, 2.0)],
    "tight_budget": [max(k for k in range(100) if 200 * k + 100 * k + 100 <= 6000), 19.0],
    "odd_one_out": [dropped_scores_squared],
    "diabetes_components": [np.searchsorted(eigenvalues.cumsum(), 0.8 * 10) + 1, 5],
}
