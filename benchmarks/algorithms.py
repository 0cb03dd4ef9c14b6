"""Each hand-written algorithm beside its library, and each plot, at class size and ten times it."""

import warnings
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from lesson_runner import run_cells
from scipy.cluster.hierarchy import linkage
from sklearn import metrics
from sklearn.cluster import KMeans, kmeans_plusplus
from sklearn.decomposition import NMF, PCA
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import Perceptron
from sklearn.manifold import spectral_embedding
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.neural_network import MLPRegressor

from benchmarks.figures import ours_to_png
from benchmarks.timing import header, ms, row, side_by_side
from helpers import components, graphs, grids, histograms, projection, scatter, silhouettes, trees


def by_hand(number: int) -> Any:
    return run_cells(str(number), ("imports", "algorithm"))


def points(n: int, d: int = 2) -> np.ndarray:
    return np.random.default_rng(0).random((n, d))


def labels(n: int, seed: int = 0) -> np.ndarray:
    return np.random.default_rng(seed).integers(3, size=n)


def finish(steps: Any) -> None:
    deque(steps, maxlen=0)


def contests(scale: int) -> dict[str, tuple[int, Callable, Callable]]:
    """For each algorithm: the number of points, ours, and the library's on the same work."""
    rng, n = np.random.default_rng(0), 300 * scale
    X, wide, few, y, other = points(n), points(n, 30), points(50 * scale), labels(n), labels(n, 1)
    W, H, edges = points(n, 5), points(5, 30), np.linspace(0, 1, 21)
    similarity, Y = rbf_kernel(points(200 * scale), gamma=10), (y > 0)[:, np.newaxis] * 1.0
    layers = [(points(2, 4), np.zeros(4)), (points(4, 1), np.zeros(1))]
    network = MLPRegressor(
        hidden_layer_sizes=[4], activation="logistic", solver="sgd", batch_size=n, max_iter=100,
        n_iter_no_change=100,
    )  # fmt: skip
    table = {
        "principal_components": (
            lambda: by_hand(2).principal_components(wide),
            lambda: PCA().fit(wide),
        ),
        "histogram": (
            lambda: by_hand(3).histogram(X[:, 0], edges),
            lambda: np.histogram(X[:, 0], edges),
        ),
        "nmf_steps": (
            lambda: finish(by_hand(6).nmf_steps(wide, W, H, 200)),
            lambda: NMF(5, init="custom", solver="mu", tol=0).fit(wide, W=W.copy(), H=H.copy()),
        ),
        "kmeans_steps": (
            lambda: finish(by_hand(7).kmeans_steps(X, X[:8], 5)),
            lambda: KMeans(8, init=X[:8], max_iter=5, tol=0).fit(X),
        ),
        "kmeans_plus_plus": (
            lambda: by_hand(8).kmeans_plus_plus(X, 8, rng),
            lambda: kmeans_plusplus(X, 8, n_local_trials=1),
        ),
        "spectral_embedding": (
            lambda: by_hand(9).spectral_embedding(similarity, 3),
            lambda: spectral_embedding(similarity, n_components=3, drop_first=False),
        ),
        "merge_steps": (
            lambda: finish(by_hand(10).merge_steps(few)),
            lambda: linkage(few, "centroid"),
        ),
        "adjusted_rand_index": (
            lambda: by_hand(11).adjusted_rand_index(y, other),
            lambda: metrics.adjusted_rand_score(y, other),
        ),
        "v_measure": (
            lambda: by_hand(11).v_measure(y, other),
            lambda: metrics.v_measure_score(y, other),
        ),
        "silhouettes": (
            lambda: by_hand(11).silhouettes(X, y),
            lambda: metrics.silhouette_samples(X, y),
        ),
        "perceptron_steps": (
            lambda: finish(by_hand(13).perceptron_steps(X, y % 2, 10)),
            lambda: Perceptron(max_iter=10, tol=None, shuffle=False).fit(X, y % 2),
        ),
        "training_steps": (
            lambda: finish(by_hand(15).training_steps(X, Y, layers, 0.001, 100)),
            lambda: network.fit(X, Y[:, 0]),
        ),
    }
    sizes = {"spectral_embedding": len(similarity), "merge_steps": len(few)}
    return {name: (sizes.get(name, n), *jobs) for name, jobs in table.items()}


def plots(scale: int) -> dict[str, tuple[int, Callable]]:
    n, few = 300 * scale, points(50 * scale)
    X, wide, y, tree = points(n), points(n, 30), labels(n), linkage(few, "ward")
    near, images = rbf_kernel(few, gamma=10), points(10 * scale, 64)
    return {
        "plot_clusters": (n, lambda: scatter.plot_clusters(X, y)),
        "plot_shadows": (n, lambda: projection.plot_shadows(X, X * [1, 0], [1, 0])),
        "plot_scree": (30 * scale, lambda: components.plot_scree(1 / np.arange(1, 30 * scale + 1))),
        "plot_feature_histograms": (n, lambda: histograms.plot_feature_histograms(wide, range(30))),
        "plot_images": (len(images), lambda: grids.plot_images(images)),
        "plot_graph": (len(few), lambda: graphs.plot_graph(few, near)),
        "plot_tree": (len(few), lambda: trees.plot_tree(tree)),
        "plot_silhouettes": (n, lambda: silhouettes.plot_silhouettes(X[:, 0], y)),
    }


def usual_kmeans(X: np.ndarray, centers: np.ndarray, rounds: int) -> None:
    for _ in range(rounds):
        nearest = np.linalg.norm(X[:, np.newaxis] - centers, axis=2).argmin(axis=1)
        centers = np.array([X[nearest == j].mean(axis=0) for j in range(len(centers))])


def main() -> None:
    # The libraries are stopped after a fixed number of rounds, and say so.
    warnings.simplefilter("ignore", ConvergenceWarning)
    X = points(100_000, 10)
    ours, usual = side_by_side(
        lambda: finish(by_hand(7).kmeans_steps(X, X[:8], 10)), lambda: usual_kmeans(X, X[:8], 10)
    )
    print(f"k-means, 100,000 × 10, k = 8, ten rounds: {ms(ours)}, against {ms(usual)}", end=" ")
    print(f"for the broadcast-and-norm loop: **{usual / ours:.1f} times faster**.\n")

    header("Function", "n", "Ours", "Library", "Ours at 10 n", "Library at 10 n", "Our growth")
    small, large = contests(1), contests(10)
    for name, (n, *jobs) in small.items():
        times = side_by_side(*jobs, *large[name][1:], repeats=3)
        row(f"`{name}`", n, *map(ms, times), f"{times[2] / times[0]:.1f}")
    for (name, (n, draw)), (_, draw_more) in zip(plots(1).items(), plots(10).values(), strict=True):
        less, more = side_by_side(partial(ours_to_png, draw), partial(ours_to_png, draw_more))
        row(f"`{name}`", n, ms(less), "", ms(more), "", f"{more / less:.1f}")
