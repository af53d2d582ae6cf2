"""The numerical experiments of Oesterheld et al. (2023), section 7 and appendix C."""

from .affine import SlopeGrid, affine_bounds, affine_optima, slope_grid, sweep, worst_cases
from .linear import random_linear_maps, random_matrices
from .statistics import Fit, beside_the_paper, fit, summary

__all__ = [
    "Fit",
    "SlopeGrid",
    "affine_bounds",
    "affine_optima",
    "beside_the_paper",
    "fit",
    "random_linear_maps",
    "random_matrices",
    "slope_grid",
    "summary",
    "sweep",
    "worst_cases",
]
