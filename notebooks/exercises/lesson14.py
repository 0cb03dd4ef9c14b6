"""Exercises for lesson 14: XOR and the hidden layer."""

from collections.abc import Callable
from functools import cache
from itertools import pairwise

import numpy as np
from scipy.special import expit as sigmoid
from sklearn.datasets import load_wine
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from exercises.checker import Exercise


def same_outputs(received: np.ndarray, expected: np.ndarray) -> bool:
    """Two output neurons (v1, v2, b) that agree wherever the hidden layer can send a corner."""
    hidden_and_one = np.array([[0, 0, 1], [0, 1, 1], [1, 0, 1]])
    return np.array_equal(hidden_and_one @ received > 0, hidden_and_one @ expected > 0)


def output_neuron() -> np.ndarray:
    """Equal inputs leave both hidden units silent. So fire by default, and let either veto."""
    return np.array([-1, -1, 0.5])


def built_xor() -> np.ndarray:
    """That is XOR: it fires when the inputs differ. You need the opposite."""
    return np.array([1, 1, -0.5])


def never_fires() -> np.ndarray:
    """It never fires. With equal inputs the sum is just b, which is added and must be above 0."""
    return np.array([-1, -1, -0.5])


def always_fires() -> np.ndarray:
    """It always fires. Each hidden unit alone must bring the sum down to 0 or below."""
    return np.array([-1, -1, 1.5])


equal_inputs = Exercise(
    "Equal inputs, on paper",
    reference=output_neuron,
    same=same_outputs,
    mistakes=[built_xor, never_fires, always_fires],
    hints=[
        "Make a table of h1 and h2 for the four corners.",
        "Equal inputs land on (0, 0) in the hidden space, and the others on (1, 0) and (0, 1).",
        "The neuron must fire at (0, 0) alone. That takes a positive bias and negative weights.",
    ],
)


def probability(X: np.ndarray, coefs: list, intercepts: list) -> np.ndarray:
    """Every layer but the last goes through ReLU, and the last goes through the sigmoid."""
    signal = X
    for W, b in zip(coefs[:-1], intercepts[:-1], strict=True):
        signal = np.maximum(0, signal @ W + b)
    return sigmoid(signal @ coefs[-1] + intercepts[-1]).ravel()


def relu(s: np.ndarray) -> np.ndarray:
    return np.maximum(0, s)


def last_sum(X: np.ndarray, coefs: list, intercepts: list, hidden: Callable) -> np.ndarray:
    s = X @ coefs[0] + intercepts[0]
    return last_sum(hidden(s), coefs[1:], intercepts[1:], hidden) if coefs[1:] else s.ravel()


def no_hidden_activation(X: np.ndarray, coefs: list, intercepts: list) -> np.ndarray:
    """Your hidden layers pass on their sums unchanged. Apply ReLU: `np.maximum(0, s)`."""
    return sigmoid(last_sum(X, coefs, intercepts, lambda s: s))


def sigmoid_everywhere(X: np.ndarray, coefs: list, intercepts: list) -> np.ndarray:
    """You used the sigmoid in the hidden layers too. They use ReLU."""
    return sigmoid(last_sum(X, coefs, intercepts, sigmoid))


def relu_before_the_sigmoid(X: np.ndarray, coefs: list, intercepts: list) -> np.ndarray:
    """Your probabilities never fall below 0.5: the last layer must not go through ReLU as well."""
    return sigmoid(relu(last_sum(X, coefs, intercepts, relu)))


def stopped_at_the_sum(X: np.ndarray, coefs: list, intercepts: list) -> np.ndarray:
    """That is the output neuron's sum. The sigmoid turns it into a probability."""
    return last_sum(X, coefs, intercepts, relu)


def subtracted_the_biases(X: np.ndarray, coefs: list, intercepts: list) -> np.ndarray:
    """`intercepts` holds biases, which are added. Only a threshold is subtracted."""
    return probability(X, coefs, [-b for b in intercepts])


def random_case(*sizes: int) -> tuple:
    rng = np.random.default_rng(sizes)
    coefs = [rng.normal(size=shape).round(1) for shape in pairwise(sizes)]
    intercepts = [rng.normal(size=size).round(1) for size in sizes[1:]]
    return rng.normal(size=(sum(sizes) - 3, sizes[0])).round(1), coefs, intercepts


open_the_box = Exercise(
    "Open the box",
    reference=probability,
    cases=[random_case(2, 3, 1), random_case(3, 4, 2, 1), random_case(4, 5, 5, 3, 1)],
    mistakes=[
        no_hidden_activation,
        sigmoid_everywhere,
        relu_before_the_sigmoid,
        stopped_at_the_sum,
        subtracted_the_biases,
    ],
    hints=[
        "Treat the hidden layers, `coefs[:-1]`, apart from the output layer, `coefs[-1]`.",
        "A hidden layer turns `signal` into `np.maximum(0, signal @ W + b)`.",
        "The last layer gives a table with one column. `.ravel()` makes it flat.",
    ],
)


def share_of_new_wines() -> float:
    """Standardise first. A pipeline gives the new wines the scaling of the training wines."""
    wines, kind = load_wine(return_X_y=True)
    network = MLPClassifier([4], "tanh", learning_rate_init=0.05, max_iter=2000, random_state=0)
    model = make_pipeline(StandardScaler(), network).fit(wines[::2], kind[::2])
    return model.score(wines[1::2], kind[1::2])


@cache
def not_standardized() -> float:
    """That is the score on the raw features, which jam the tanh units. Standardise them."""
    wines, kind = load_wine(return_X_y=True)
    raw = MLPClassifier([4], "tanh", learning_rate_init=0.05, max_iter=2000, random_state=0)
    return raw.fit(wines[::2], kind[::2]).score(wines[1::2], kind[1::2])


def scored_what_it_trained_on() -> float:
    """It is perfect only on the wines that it trained on. Train on even rows, and score the odd."""
    return 1.0


three_wines = Exercise(
    "Three kinds of wine",
    reference=cache(share_of_new_wines),
    mistakes=[not_standardized, scored_what_it_trained_on],
    hints=[
        "Compare `wines.std(axis=0)` across the columns. What does tanh do with sums in hundreds?",
        "`make_pipeline(StandardScaler(), new_network([4], seed=0))` scales, then trains.",
        "Fit on `wines[::2], kind[::2]`, then call `score` with `wines[1::2], kind[1::2]`.",
    ],
)
