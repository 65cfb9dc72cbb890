"""Exercises of lesson 00, Start here."""

import numpy as np

from .exercise import Exercise
from .judges import same_results, same_value

performance = Exercise(
    "performance",
    code="""
        def performance(rewards):
            return np.cumsum(rewards) / np.arange(1, len(rewards) + 1)
        """,
    judge=same_results(
        lambda rng: [([-100, *rng.choice([0, -40, -100], n).tolist()],) for n in (2, 4, 9, 30)],
        {
            "Those are the running totals. Divide each by the number of steps so far.": np.cumsum,
            "That is one mean. Return a mean for every step: of the rewards up to it.": np.mean,
            "Divide each total by the steps so far, not by the length of the whole run.": (
                lambda rewards: np.cumsum(rewards) / len(rewards)
            ),
        },
    ),
    hints=[
        "The third number is the mean of the first three rewards.",
        "`np.cumsum(rewards)` gives the running totals, and `np.arange(1, n + 1)` the step counts.",
    ],
    discussion="""
        This measure never forgets, so early mistakes hold the curve down long after the agent has
        stopped making them. A curve that is still rising does not prove that the agent is still
        learning.
        """,
)

interval_margin = Exercise(
    "interval_margin",
    code="""
        def interval_margin(scores):
            return 2 * np.std(scores, ddof=1) / np.sqrt(len(scores))
        """,
    judge=same_results(
        lambda rng: [(rng.integers(-90, 0, n).tolist(),) for n in (4, 9, 50)],
        {
            "That is the spread of single runs. A mean varies less: divide by √n.": (
                lambda scores: 2 * np.std(scores, ddof=1)
            ),
            "Divide by the square root of n, not by n.": (
                lambda scores: 2 * np.std(scores, ddof=1) / len(scores)
            ),
            "Nearly: use the sample standard deviation, `np.std(scores, ddof=1)`.": (
                lambda scores: 2 * np.std(scores) / np.sqrt(len(scores))
            ),
            "Many books use 1.96. Here, use the plain factor of 2.": (
                lambda scores: 1.96 * np.std(scores, ddof=1) / np.sqrt(len(scores))
            ),
            "That is one standard error. The margin is two.": (
                lambda scores: np.std(scores, ddof=1) / np.sqrt(len(scores))
            ),
        },
    ),
    hints=["`np.std(scores, ddof=1)` is s, and `len(scores)` is n."],
    discussion="""
        `rl.estimate` replaces the 2 by a value from Student's t distribution. That is 2.01 for 50
        runs, and 4.3 for three, because three runs say little about their own spread.
        """,
)

seeds_needed = Exercise(
    "seeds_needed",
    code="seeds_needed = 50 * 4**2",
    judge=same_value(
        {
            "Four times the seeds only halves the margin, which shrinks with √n.": 200,
            "Twice the seeds shrinks the margin by a factor of only √2.": 100,
            "That is the factor. Multiply the 50 seeds by it.": 16,
        },
        "The margin is proportional to 1/√n. By what factor must n grow?",
        tolerance=0.5,
    ),
    hints=["To divide the margin by 4, √n must be 4 times as large."],
    discussion="""
        Precision is dear: each extra decimal place takes a hundred times the runs. That is why the
        engine behind these lessons is built for speed.
        """,
)
