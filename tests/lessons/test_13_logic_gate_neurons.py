from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression, Perceptron

CORNERS = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
XOR, XNOR = (0, 1, 1, 0), (1, 0, 0, 1)


@pytest.mark.parametrize("noise", [0, 2], ids=["separable", "overlapping"])
@pytest.mark.parametrize("seed", range(5))
def test_algorithms_agree_with_scikit_learn(by_hand, seed, noise):
    rng = np.random.default_rng(seed)
    X, new = rng.normal(size=(2, 40, 3))
    y = X @ rng.normal(size=3) + noise * rng.normal(size=40) > 0.3
    *_, (weights, threshold) = by_hand.perceptron_steps(X, y, max_rounds=30)
    model = Perceptron(shuffle=False, tol=None, max_iter=30).fit(X, y)
    assert_allclose([*weights, -threshold], [*model.coef_[0], *model.intercept_], 0, 1e-8)
    assert_array_equal(by_hand.neuron(new, weights, threshold), model.predict(new))


@pytest.mark.parametrize(
    ("X", "y"),
    [
        ([[0, np.nan], [1, 1]], [0, 1]),
        (np.empty((0, 2)), []),
        ([0, 1], [0, 1]),
        (CORNERS, [-1, 1, 1, 1]),
        (CORNERS, ["no", "yes", "yes", "yes"]),
    ],
)
def test_unusable_training_data_is_refused(by_hand, X, y):
    with pytest.raises(ValueError, match="table of numbers"):
        list(by_hand.perceptron_steps(X, y))


def test_awkward_input_ends_with_an_answer_or_an_error(by_hand):
    assert len(list(by_hand.perceptron_steps([[1, 2], [1, 2]], [0, 1], max_rounds=7))) == 14
    *_, one_class = by_hand.perceptron_steps(CORNERS, [1, 1, 1, 1])
    assert by_hand.neuron(CORNERS, *one_class).all()
    with pytest.raises(ValueError, match="shorter"):
        list(by_hand.perceptron_steps(CORNERS, [0, 1]))
    with pytest.raises(ValueError, match="NaN"):
        by_hand.neuron([[np.nan, 1]], [1, 1], 0)


def test_the_walk(lesson, says):
    weights = [2, 1, -2]
    for day, fires in zip(lesson.days, lesson.neuron(lesson.days, weights, 0.5), strict=True):
        says("| {} | {} | {} |".format(*day))
        says(f"{day @ weights} | {'yes' if fires else 'no'} |")


def test_activations_follow_their_formulas(lesson):
    s, (step, sign, sigmoid, tanh, relu) = lesson.sums, lesson.curves
    assert_allclose(sigmoid, 1 / (1 + np.exp(-s)))
    assert_allclose(tanh, 2 * lesson.sigmoid(2 * s) - 1)
    assert_allclose([sign, relu], [2 * step - 1, s * step])
    assert_array_equal(sigmoid > 0.5, step)


def test_a_sigmoid_neuron_is_logistic_regression(lesson):
    model = LogisticRegression().fit(lesson.X, lesson.y)
    neuron = lesson.sigmoid(lesson.X @ model.coef_[0] + model.intercept_)
    assert_allclose(neuron, model.predict_proba(lesson.X)[:, 1])


def test_the_three_gates(by_hand, says):
    first, second = CORNERS.T
    assert_array_equal(by_hand.neuron(CORNERS, [1, 1], 3 / 2), first & second)
    assert_array_equal(by_hand.neuron(CORNERS, [2, 2], 3), first & second)
    assert_array_equal(by_hand.neuron(CORNERS, [1, 1], 1 / 2), first | second)
    assert_array_equal(by_hand.neuron([[0], [1]], [-1], -1 / 2), [1, 0])
    says(r"x_1 \land x_2 = [\,x_1 + x_2 - \frac{3}{2} > 0\,]")
    says(r"x_1 \lor x_2 = [\,x_1 + x_2 - \frac{1}{2} > 0\,]")
    says(r"\lnot x_1 = [\,-x_1 + \frac{1}{2} > 0\,]")
    says("sums are {}, {}, {} and {}".format(*(first + second - 1.5)).replace("-", "−"))


def test_the_explorer_can_build_nand(lesson):
    *weights, thresholds = (control.values for control in lesson.explorers[0].controls.values())
    assert -1 in weights[0] and -1 in weights[1] and -1.5 in thresholds
    assert_array_equal(lesson.neuron(CORNERS, [-1, -1], -1.5), [1, 1, 1, 0])


def test_the_first_round_on_paper(by_hand, says):
    after = list(by_hand.perceptron_steps(CORNERS, [0, 1, 1, 1], max_rounds=1))
    states = [(np.zeros(2), 0), *after, after[-1]]
    verdicts = ["on the line: subtract", "wrong side: add", "on the line: add", "fine"]
    for i, (x, verdict) in enumerate(zip(CORNERS, verdicts, strict=True)):
        (w, w0), (new_w, new_w0) = states[i : i + 2]
        row = f"{x @ w - w0:g} | {verdict} | ({new_w[0]:g}, {new_w[1]:g}) | {new_w0} |"
        says(row.replace("-", "−"))
        if verdict.endswith("add"):
            assert x @ new_w - new_w0 == x @ w - w0 + x @ x + 1
    assert by_hand.neuron(CORNERS, *after[-1]).all()


def test_it_doubles_our_or_and_finds_another_and(by_hand):
    assert_array_equal(
        np.append(*list(by_hand.perceptron_steps(CORNERS, [0, 1, 1, 1]))[-1]), [2, 2, 1]
    )
    *_, (weights, _) = by_hand.perceptron_steps(CORNERS, [0, 0, 0, 1])
    assert weights[0] != weights[1]


def test_three_corrections_part_the_penguins(lesson, says):
    assert len(lesson.steps) == 3
    says("three corrections are enough")
    assert_array_equal(lesson.neuron(lesson.X, *lesson.steps[-1]), lesson.y)
    assert_allclose(
        np.append(*lesson.steps[-1]), [*lesson.model.coef_[0], *-lesson.model.intercept_]
    )


def test_the_rule_learns_exactly_the_gates_that_have_a_line(lesson, says):
    def has_a_line(table):
        sides = 2 * np.array(table)[:, None] - 1
        demands = -sides * np.column_stack([CORNERS, -np.ones(4)])
        return linprog(np.zeros(3), demands, -np.ones(4), bounds=(None, None)).success

    tables = set(product([0, 1], repeat=4))
    assert set(lesson.found) == set(filter(has_a_line, tables)) == tables - {XOR, XNOR}
    says(f"Only {len(lesson.found)}.")


def test_on_xor_it_returns_to_zero_after_four_corrections(by_hand):
    steps = np.array([np.append(*step) for step in by_hand.perceptron_steps(CORNERS, XOR)])
    assert len(steps) == 400
    assert not steps[3::4].any()


def test_the_spam_filter_is_perfect_in_training_and_not_after(lesson):
    emails, is_spam = lesson.emails, lesson.is_spam
    *_, last = lesson.perceptron_steps(emails[:100], is_spam[:100])
    wrong = lesson.neuron(emails, *last) != is_spam
    assert emails.shape == (400, 20)
    assert wrong[:100].sum() == 0 < wrong[100:].sum()
