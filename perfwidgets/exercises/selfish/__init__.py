"""Exercises on selfish experts."""

from .lower_bounds import lemma_by_hand, small_price, where_the_price_comes_from
from .majority import mistake_bound, tune_eta, why_two_plus_root_two
from .open_problems import next_share, push_it_down, why_shares_break_truth
from .ratings import cubic_report, kind_to_hedgers, why_round

__all__ = [
    "cubic_report",
    "kind_to_hedgers",
    "lemma_by_hand",
    "mistake_bound",
    "next_share",
    "push_it_down",
    "small_price",
    "tune_eta",
    "where_the_price_comes_from",
    "why_round",
    "why_shares_break_truth",
    "why_two_plus_root_two",
]
