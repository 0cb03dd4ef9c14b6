"""The course's step figures beside mglearn's, from data to PNG, at equal panels and pixels."""

import io
from collections.abc import Callable
from functools import partial

import matplotlib.pyplot as plt
import mglearn
import numpy as np
from lesson_runner import run_cells
from sklearn.datasets import load_breast_cancer
from sklearn.decomposition import PCA

from benchmarks.timing import header, ms, row, side_by_side
from helpers import panels, storyboard
from helpers.histograms import plot_feature_histograms
from helpers.picture import to_output
from helpers.projection import plot_cloud
from helpers.scatter import draw_arrow
from helpers.trees import plot_merges

CANCER = load_breast_cancer()


def pca_panels() -> None:
    X = run_cells("01").X
    pca = PCA().fit(X)
    Z = pca.transform(X)
    axes = panels(2, 2, height=8)
    for points, ax in zip([X, Z, Z * [1, 0], pca.inverse_transform(Z * [1, 0])], axes, strict=True):
        plot_cloud(points, Z[:, 0], title="One of the four steps", ax=ax)
    for component in pca.components_:
        draw_arrow(pca.mean_, 3 * component, "PC", ax=axes[0])


def kmeans_panels() -> None:
    lesson = run_cells("07")
    steps = list(lesson.kmeans_steps(lesson.X, lesson.start))
    for step, ax in enumerate(storyboard(4, 2)):
        lesson.draw_step(steps, step, ax)


def merging_panels() -> None:
    lesson = run_cells("10")
    tree = np.array(list(lesson.merge_steps(lesson.X)))
    for step, ax in enumerate(storyboard(5, 2, height=3.6), start=1):
        plot_merges(lesson.X, tree, step=step, title=f"Merge {step}", ax=ax)


def our_histograms() -> None:
    plot_feature_histograms(CANCER.data, CANCER.feature_names, CANCER.target)


def sixty_hist_calls() -> None:
    figure, axes = plt.subplots(15, 2, figsize=(10, 20))
    for column, name, ax in zip(CANCER.data.T, CANCER.feature_names, axes.flat, strict=True):
        edges = np.histogram_bin_edges(column, 25)
        for label in (0, 1):
            ax.hist(column[CANCER.target == label], edges, alpha=0.5)
        ax.set(title=name, yticks=[])
    figure.tight_layout()


def ours_to_png(draw: Callable[[], None]) -> float:
    draw()
    figure = plt.gcf()
    to_output(figure, "alt text")
    plt.close(figure)
    return figure.bbox.width * figure.bbox.height


def theirs_to_png(draw: Callable[[], None], pixels: float) -> None:
    with plt.style.context("default"):
        draw()
        dpi = (pixels / plt.gcf().get_size_inches().prod()) ** 0.5
        # A tight box is how Jupyter shows any plain matplotlib figure.
        plt.gcf().savefig(io.BytesIO(), format="png", dpi=dpi, bbox_inches="tight")
        plt.close()


def main() -> None:
    header("Figure", "Beside", "Ours", "Theirs", "Times faster")
    for name, ours, peer, theirs in [
        ("4 PCA panels", pca_panels, "mglearn", mglearn.plots.plot_pca_illustration),
        ("8 k-means panels", kmeans_panels, "mglearn", mglearn.plots.plot_kmeans_algorithm),
        (
            "10 merging panels",
            merging_panels,
            "mglearn",
            mglearn.plots.plot_agglomerative_algorithm,
        ),
        ("30 histograms", our_histograms, "60 `hist` calls", sixty_hist_calls),
    ]:
        jobs = partial(ours_to_png, ours), partial(theirs_to_png, theirs, ours_to_png(ours))
        mine, other = side_by_side(*jobs)
        row(name, peer, ms(mine), ms(other), f"{other / mine:.1f}")
