import numpy as np
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def by_eigenvectors(X_old, X_new):
    vectors = np.linalg.eigh(np.corrcoef(X_old.T))[1]
    return (X_new - X_old.mean(axis=0)) / X_old.std(axis=0) @ vectors[:, [-1, -2]]


def by_pipeline(X_old, X_new):
    return make_pipeline(StandardScaler(), PCA(2)).fit(X_old).transform(X_new) * [1, -1]


wine = load_wine()
first = np.linalg.eigh(np.corrcoef(wine.data.T))[1][:, -1]

RIGHT = {
    "one_score": [0.4, 2 / 5, [0.4]],
    "new_patients": [by_eigenvectors, by_pipeline],
    "wine_axis": ["Flavanoids", wine.feature_names[np.argmax(first**2)]],
}
