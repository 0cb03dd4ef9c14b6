import numpy as np
import pandas as pd

from course.material import ROOT


def share_below(densities, edges, limit):
    total = 0
    for height, left, right in zip(densities, edges, edges[1:], strict=False):
        if limit > left:
            total += height * (min(right, limit) - left)
    return total


def by_interpolation(densities, edges, limit):
    return np.interp(limit, edges, [0, *np.cumsum(densities * np.diff(edges))])


values = [0, 1, 2, 2, 3, 4, 5, 7, 9, 9, 12, 15]
hundred_and_twenty = np.r_[np.linspace(20, 60, 100), np.linspace(95, 200, 20)]
states = pd.read_csv(ROOT / "data" / "state_crime.csv")
means = states.groupby(np.digitize(states["poverty"], [12, 16]))["violent"].mean()

RIGHT = {
    "three_bars": [[0.1, 0.15, 0.1], np.histogram(values, [0, 2, 4, 9], density=True)[0]],
    "how_many_bins": [23.0, len(np.histogram(hundred_and_twenty, "sqrt", range=(0, 90))[0])],
    "area_is_share": [share_below, by_interpolation],
    "mean_per_bin": [means, means.round().tolist()],
}
