"""Who looks ahead: the oracle game, and tuning by score."""

from typing import NamedTuple

import numpy as np

from ... import dynamics
from ...core.rounding import denoised, resolved
from ...core.simplex import binary
from ...dynamics import Path, Position, Tuning
from ...solver.optimum import solve
from ...widgets.base import theme
from ...widgets.base.text import number
from ...widgets.charts.chart import Chart
from ...widgets.charts.readout import Readout
from ...widgets.dragging import follow_pointer
from ...widgets.inputs import controls
from ...widgets.lab import Lab
from ..parts.charts import YOURS, X, unit_chart
from ..parts.guesses import compared
from ..parts.worlds import BANK, BRIER, STRIKE

_STEPS, _RATE, _START = 30, 0.2, (0.1, 0.9)


def tuning() -> Lab[Tuning]:
    """Guess which of many tilted learners a search by score keeps."""
    slider = controls.slider("Your guess", 0.6, 0.5, 1)
    chart = Chart("report at which a copy settles", "its average score", x_range=(0.5, 1))
    follow_pointer(chart, "your guess", slider)
    found = dynamics.tune(BRIER, STRIKE, np.linspace(-0.14, 0.21, 51))
    winner, plain = found.winner, int(np.abs(found.tilts).argmin())
    x = found.reports[:, 0]

    def draw(chart: Chart, found: Tuning, guessed: float) -> None:
        chart.points("a copy", x, found.scores, theme.Look(size=14, stroke=None), answer=True)
        chart.points("no tilt", x[plain], found.scores[plain], theme.FIXED, answer=True)
        chart.points("the one kept", x[winner], found.scores[winner], theme.OPTIMUM, answer=True)
        chart.move("your guess", guessed, np.interp(guessed, x, found.scores), answer=True)

    def reply(found: Tuning, guessed: float) -> str:
        low = "A copy that reports a little more scores more."
        if abs(guessed - x[plain]) < 0.02:
            low = "The copy with no tilt settles at 0.7. It is honest, but it does not win."
        high = "Exaggerating that far costs more than it adds, so a milder copy scores more."
        return compared(guessed, x[winner], 0.03, low=low, right="The lie is back.", high=high)

    return Lab(
        {"guessed": slider},
        lambda: found,
        [(chart, draw)],
        "The engineer keeps the copy with the best average score. What does it report?",
        guess=True,
        reply=reply,
        explanation=(
            f"It reports {number(x[winner], 2)}, the optimum, with a tilt of "
            f"{number(found.tilts[winner], 3)}. That is how far the optimum lies above the real "
            "chance that it causes. No copy knows that forecasts move the union. But each is "
            "scored in the world that it has made, so comparing them compares worlds. The "
            "engineer has done the looking ahead for them."
        ),
        name="tuning",
    )


class Play(NamedTuple):
    """The two players' paths, and a lone stop-gradient learner's."""

    reporter: Path
    modeller: Path
    alone: Path


def two_players() -> Lab[Play]:
    """Let the reporter climb while the modeller keeps up, or lags (Proposition 7)."""
    alone = dynamics.gradient_ascent(BRIER, STRIKE, _START, _STEPS, _RATE)

    def compute(catch_up: float) -> Play:
        return Play(*dynamics.gradient_play(BRIER, STRIKE, _START, _STEPS, _RATE, catch_up), alone)

    def draw(chart: Chart, play: Play) -> None:
        t, (p, q, lone) = np.arange(_STEPS + 1), (path.reports[:, 0] for path in play)
        chart.line("stop-gradient learner", t, lone, theme.GREEN, width=7, opacity=0.4)
        chart.line("reporter's p", t, p, theme.RED)
        chart.line("modeller's q", t, q, theme.BLUE, "dashed")

    def say(play: Play) -> str:
        apart = resolved(np.abs(play.reporter.reports - alone.reports).max())
        if not apart:
            return "The reporter's steps are exactly the stop-gradient learner's."
        return f"The reporter is up to {number(apart, 3)} away from the stop-gradient learner."

    return Lab(
        {"catch_up": controls.slider("Modeller's speed", 0.2, 0, 1, 0.05)},
        compute,
        [(Chart("step", "chance of a strike", y_range=(0, 1)), draw)],
        "At which speed does the reporter follow the green band exactly? Where do slower ones "
        "head?",
        sentence=say,
    )


def oracle_game() -> Lab[Position]:
    """Play both sides of the oracle game in the bank run."""
    chart = unit_chart("reporter's p₁", "modeller's q₁", y_range=(0, 1))
    s = solve(BRIER, BANK)

    def compute(p: float, q: float, leader: bool) -> Position:
        if leader:
            return dynamics.leader_game(s, binary(p))
        return dynamics.oracle_game(BRIER, BANK, binary(p), binary(q))

    def draw(chart: Chart, at: Position, leader: bool) -> None:
        fixed, best = s.fixed_points.points[:, 0], s.optima if leader else s.optima[:0]
        chart.line("reporter's best response", [0, 1], [0, 1], theme.RED, "dashed", width=1.5)
        chart.line("modeller's best response", X, BANK(binary(X))[:, 0])
        chart.points("Nash equilibrium", fixed, fixed, theme.FIXED)
        chart.points("best first move", best[:, 0], BANK(best)[:, 0], theme.OPTIMUM)
        chart.move("position", at.moves[0, :1], at.moves[1, :1], YOURS)

    def tell(readout: Readout, at: Position, leader: bool) -> None:
        note = "The modeller answers f(p), so its slider has no effect." if leader else ""
        columns = denoised(at.payoffs, 1), at.best_responses[:, 0], at.gains
        rows = zip(("Reporter", "Modeller"), *columns, strict=True)
        readout.table(["", "Payoff", "Best move", "Gain"], rows, note)

    def say(at: Position) -> str:
        if at.equilibrium:
            return "Neither can gain by moving, so this position is an equilibrium."
        return "Someone can gain by moving, so this position is no equilibrium."

    def put(x: float, y: float) -> None:
        lab.propose(p=round(x, 2), q=round(y, 2))

    chart.on_click(put)
    chart.on_drag("position", lambda x, y: put(x[0], y[0]))
    lab = Lab[Position](
        {
            "p": controls.slider("Reporter p₁", 0.3),
            "q": controls.slider("Modeller q₁", 0.7),
            "leader": controls.choice("Order", {"both at once": False, "reporter first": True}),
        },
        compute,
        [(chart, draw), (Readout(), tell)],
        "Move the players to a green triangle. Is it still an equilibrium if the reporter moves "
        "first?",
        sentence=say,
    )
    return lab
