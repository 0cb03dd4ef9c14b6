import numpy as np
from sklearn.datasets import load_wine
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import scale


def probability(X, coefs, intercepts):
    for depth, W in enumerate(coefs):
        s = np.dot(X, W) + intercepts[depth]
        X = s * (s > 0)
    return [1 / (1 + np.exp(-value)) for [value] in s]


def share(prepare):
    wines, kind = load_wine(return_X_y=True)
    X = prepare(wines)
    network = MLPClassifier(4, "tanh", learning_rate_init=0.05, max_iter=2000, random_state=0)
    return np.mean(network.fit(X[::2], kind[::2]).predict(X[1::2]) == kind[1::2])


RIGHT = {
    "equal_inputs": [[-2, -3, 1], (-1, -1, 1), np.array([-0.2, -5, 0.1])],
    "open_the_box": [probability],
    "three_wines": [0.99, share(scale), share(lambda X: (X - X[::2].mean(0)) / X[::2].std(0))],
}
