"""Ratios measured side by side in one run. docs/speed.md has the method."""

import sys

from course.material import ROOT

# The tests' lesson runner and browser driver serve here too, and lessons import `exercises`.
sys.path[:0] = [str(ROOT / "notebooks"), str(ROOT / "tests")]
