import numpy as np
from sklearn.neighbors import kneighbors_graph


def from_graphs(X, Z, count):
    both = kneighbors_graph(X, count).multiply(kneighbors_graph(Z, count))
    return both.sum() / count / len(X)


RIGHT = {
    "one_update": [[1.5, 3.2], (3 / 2, 16 / 5)],
    "neighbors_survive": [from_graphs],
    "busy_hours": [[10, 13, 18], [18, 10, 13], np.array([10.0, 13.0, 18.0])],
}
