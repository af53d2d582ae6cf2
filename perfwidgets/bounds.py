"""Why an optimal report is dishonest (Lemma 1), and by how much at most (Theorems 3 and 4)."""

from .solver.bounds import (
    Bound,
    WorstCase,
    distance_bound,
    error_ratio,
    inaccuracy_bound,
    worst_case_ratio,
)
from .solver.gradient import GradientTerms, gradient_terms

__all__ = [
    "Bound",
    "GradientTerms",
    "WorstCase",
    "distance_bound",
    "error_ratio",
    "gradient_terms",
    "inaccuracy_bound",
    "worst_case_ratio",
]
