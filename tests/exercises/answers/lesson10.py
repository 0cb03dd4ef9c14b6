import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import cophenet
from scipy.spatial.distance import squareform
from sklearn.cluster import AgglomerativeClustering
from sklearn.datasets import load_linnerud


def with_sets(tree, i, j):
    members = [{point} for point in range(len(tree) + 1)]
    for a, b, height, _ in tree:
        members.append(members[int(a)] | members[int(b)])
        if {i, j} <= members[-1]:
            return height


men = pd.concat(load_linnerud(return_X_y=True, as_frame=True), axis=1)
labels = AgglomerativeClustering(4).fit_predict((men - men.mean()) / men.std())

RIGHT = {
    "five_on_a_line": [[2, 5, 7, 18], np.array([2.0, 5.0, 7.0, 18.0])],
    "where_they_meet": [with_sets, lambda tree, i, j: squareform(cophenet(tree))[i, j]],
    "twenty_men": [[1, 4, 7, 8], pd.Series(labels).value_counts(ascending=True)],
}
