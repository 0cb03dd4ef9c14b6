import numpy as np
from lesson_runner import run_cells

from exercises.lesson13 import load_emails


def detector(pattern):
    weights = [2 if bit else -10 for bit in pattern]
    return [*weights, np.dot(weights, pattern) - 1]


def errors():
    by_hand, (X, y) = run_cells("13", ("imports", "algorithm")), load_emails()
    *_, last = by_hand.perceptron_steps(X[:100], y[:100])
    return np.count_nonzero(by_hand.neuron(X[100:], *last) - y[100:])


RIGHT = {
    "burglar_alarm": [[2, 3, -100, 1], (1, 1, -2, 0), np.array([0.3, 0.3, -1, 0.1])],
    "one_pattern": [detector, lambda pattern: np.r_[2 * pattern - 1, sum(pattern) - 1]],
    "spam_filter": [errors()],
}
