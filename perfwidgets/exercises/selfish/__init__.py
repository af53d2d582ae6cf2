"""Exercises on selfish experts."""

from .deciding import (
    a_still_better_loss,
    coin_by_hand,
    factor_of_a_loss,
    floor_for_the_coin,
    the_coin_is_never_worse,
)
from .lower_bounds import lemma_by_hand, small_price, where_the_price_comes_from
from .majority import mistake_bound, tune_eta, why_two_plus_root_two
from .open_problems import next_share, push_it_down, why_shares_break_truth
from .own_forecasts import a_fair_table, price_of_bluster
from .ratings import cubic_report, kind_to_hedgers, lopsided_but_truthful, why_round
from .untruthful import a_report_is_a_code, misread_belief, which_case

__all__ = [
    "a_fair_table",
    "a_report_is_a_code",
    "a_still_better_loss",
    "coin_by_hand",
    "cubic_report",
    "factor_of_a_loss",
    "floor_for_the_coin",
    "kind_to_hedgers",
    "lemma_by_hand",
    "lopsided_but_truthful",
    "misread_belief",
    "mistake_bound",
    "next_share",
    "price_of_bluster",
    "push_it_down",
    "small_price",
    "the_coin_is_never_worse",
    "tune_eta",
    "where_the_price_comes_from",
    "which_case",
    "why_round",
    "why_shares_break_truth",
    "why_two_plus_root_two",
]
