"""Printing a result works on a console that knows few characters, as Windows' code pages do."""

import os
import subprocess
import sys

import pytest

SCRIPT = """
import perfwidgets as pw
from perfwidgets import constructions, dynamics, experiments, experts, maps, markets, rules

brier, bank = rules.Brier(), maps.BankRun()
typed = pw.ResponseMap.from_formula("\\u221ap \\u2212 p\\u00b2/2", 2)
kinked = pw.ResponseMap.from_binary(lambda p: min(1, 2 * p))
for rule in (brier, rules.Power(20), rules.Beta(2)):
    for f in (bank, typed, maps.Affine((0.5, 0.5), 1), kinked):
        s = pw.solve(rule, f)
        print(s, rule.name, f, s.fixed_points, list(s.fixed_points), s.inaccuracy_bound)
        print(s.distance_bound, [s.distance_bound])
print(markets.equilibria(brier, maps.Affine((0.5, 0.5), 0.5), 1))
print(dynamics.gradient_ascent(brier, bank, (0.5, 0.5)))
print(constructions.beat_fixed_point(brier, (0.7, 0.3)))
print(experiments.beside_the_paper(experiments.random_linear_maps(draws=9)))
print(experts.poster_table().to_string(), experts.hidden_markov_experiment(1, rounds=9).to_string())
run = experts.weighted_majority([[0.3]], [1], eta=0.9)
print(run, run.guarantee, experts.read_forecasts("\\u65e5,A,won\\nMon,0.5,1".encode()))
print(pw.Exercise.number("?", 1, mistakes={2: "Use \\u221a2."}).check(2))
print(pw.Explorer(f=typed).to_code())
"""


@pytest.mark.parametrize("encoding", ["cp1252", "cp437"])
def test_results_and_the_command_print(encoding, tmp_path):
    env = os.environ | {"PYTHONIOENCODING": encoding}
    for words in (["-c", SCRIPT], ["-m", "perfwidgets", "lessons", "课程"]):
        done = subprocess.run([sys.executable, *words], capture_output=True, env=env, cwd=tmp_path)
        assert done.returncode == 0, done.stderr.decode(encoding)
