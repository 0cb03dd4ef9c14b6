"""What counts as the same answer. Each rule takes (received, expected) as arrays of one shape."""

import numpy as np


def close(received: np.ndarray, expected: np.ndarray) -> bool:
    """Equal but for floating-point error: the rule for what a function returns."""
    if expected.dtype.kind == "U":
        return bool((np.char.lower(np.char.strip(received)) == np.char.lower(expected)).all())
    return bool(np.allclose(received, expected, rtol=1e-6, atol=1e-9))


def rounded(received: np.ndarray, expected: np.ndarray) -> bool:
    """Equal but for sensible rounding: the rule for a value. Counts and words must be exact."""
    if expected.dtype.kind != "f":
        return close(received, expected)
    near = np.isclose(received, expected, rtol=0.005, atol=1e-9)
    # Two significant digits are enough, and so are two decimals unless they leave only zeros.
    last_digit = 10 ** (np.floor(np.log10(np.abs(expected) + 1e-300)) - 1)
    for step in (last_digit, 0.01, 0.001):
        on_step = np.isclose(received, np.round(received / step) * step, rtol=1e-9, atol=0)
        near |= on_step & (np.abs(received - expected) <= 0.5001 * step) & (received != 0)
    return bool(near.all())


def up_to_sign(received: np.ndarray, expected: np.ndarray) -> bool:
    """A direction, or rows of directions, each of which may point either way."""
    rows = zip(np.atleast_2d(received), np.atleast_2d(expected), strict=True)
    return all(close(mine, theirs) or close(-mine, theirs) for mine, theirs in rows)


def rounded_up_to_sign(received: np.ndarray, expected: np.ndarray) -> bool:
    return rounded(received, expected) or rounded(-received, expected)


def same_groups(received: np.ndarray, expected: np.ndarray) -> bool:
    """The same clusters, however they are numbered."""
    pairs = set(zip(received.tolist(), expected.tolist(), strict=True))
    return len(pairs) == len(set(received.tolist())) == len(set(expected.tolist()))
