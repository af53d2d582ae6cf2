"""Homework that is out keeps its numbers. Add a calculation here once it has been released."""

import zlib

import pytest

from tests.exercises.test_exercises import EVERY

STUDENTS = ("ann", "Bo Li", "Zoë")
# A checksum of each calculation's choices, and the answers of those students.
RELEASED = {
    "best_honest_score": (2709617012, [0.9232, 0.625, 0.905]),
    "best_report": (2328427938, [0.233333, 0.393333, 0.71]),
    "bound_by_hand": (2541796183, [0.15346, 0.194722, 0.0588784]),
    "break_even_slope": (2965031132, [0.27, 0.21, 0.27]),
    "coin_by_hand": (483459070, [0.7, 0.66, 0.675]),
    "cubic_report": (3913990459, [0.730314, 0.372155, 0.77227]),
    "expected_brier": (676480199, [0.56, 0.26, -0.38]),
    "factor_of_a_loss": (726109975, [1.85185, 2.38095, 1.47059]),
    "five_traders": (311223349, [0.833333, 0.692857, 0.846154]),
    "floor_for_the_coin": (802990098, [1.1, 1.125, 1.125]),
    "floor_with_four_outcomes": (3588981883, [0.133631, 0.0870388, 0.0953463]),
    "from_error_to_distance": (2366598637, [0.16, 0.133333, 0.266667]),
    "gap_for_a_new_rule": (4165165785, [0.72, 0.63, 0.78625]),
    "how_inaccurate": (525351756, [0.0566696, 0.0643467, 0.0678823]),
    "k_for_epsilon": (1344977706, [8.83883, 10.6066, 21.2132]),
    "lemma_by_hand": (3300915676, [2.33333, 2.07692, 2.33333]),
    "lift_of_the_lure": (3908421080, [0.035, 0.014, 0.056]),
    "misread_belief": (3336263533, [7.14286, 3.33333, 7.14286]),
    "mistake_bound": (1998864081, [846.886, 665.699, 822.124]),
    "next_share": (4231776220, [0.57875, 0.44375, 0.54125]),
    "nights_to_settle": (1469760884, [4, 5, 5]),
    "one_step": (1880215712, [0.37, 0.512, 0.296]),
    "price_of_bluster": (3861546075, [0.0968, 0.2048, 0.3698]),
    "regret_of_the_optimum": (3416448971, [0.00597168, 0.0145636, 0.00568889]),
    "sealed_error": (660799642, [0.494975, 1.01823, 0.692965]),
    "self_defeating": (2149533174, [0.577778, 0.587273, 0.58125]),
    "tangent_pay": (1420245597, [0.890481, 0.896, 0.8192]),
    "winning_tilt": (2630304281, [-0.02925, -0.0853333, -0.084]),
    "worst_at_a_steep_slope": (951315294, [0.205061, 0.169706, 0.19799]),
    "worth_of_moving_first": (1775362005, [0.0532, 0.0988, 0.05]),
}


@pytest.mark.parametrize("name", RELEASED)
def test_a_student_has_the_numbers_that_they_were_given(name):
    (checksum, answers), make = RELEASED[name], EVERY[name]
    assert [make.drawn(student).answer for student in STUDENTS] == pytest.approx(answers, rel=1e-5)
    assert zlib.crc32(repr(make._choices).encode()) == checksum
