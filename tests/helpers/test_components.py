import matplotlib.pyplot as plt
import numpy as np
import pytest
from numpy.testing import assert_allclose

from helpers import panels
from helpers.components import draw_ellipse, plot_scree


def test_the_ellipse_lies_two_standard_deviations_from_its_centre():
    components, variances = np.array([[0.6, 0.8], [-0.8, 0.6]]), np.array([9, 4])
    ax = draw_ellipse(components, variances, (5, -1), ax=panels())
    scores = (ax.lines[0].get_xydata() - [5, -1]) @ components.T
    assert_allclose((scores**2 / variances).sum(axis=1), 2**2)
    plt.close()


@pytest.mark.parametrize(("count", "scale"), [(1, "linear"), (30, "linear"), (2000, "log")])
def test_a_scree_plot_shows_every_component(count, scale):
    numbers = np.arange(1, count + 1)
    ax = plot_scree(1 / numbers, 0.5)
    assert_allclose(ax.lines[0].get_xydata(), np.column_stack([numbers, 1 / numbers]))
    assert_allclose(ax.lines[1].get_ydata(), 0.5)
    assert ax.get_xscale() == scale
    plt.close()


def test_a_scree_plot_refuses_a_table():
    with pytest.raises(ValueError, match="one value per component"):
        plot_scree(np.eye(3))
