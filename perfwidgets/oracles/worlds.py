"""The situations in which a predictor is audited."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..core.inputs import as_count, as_point
from ..maps import Affine, PiecewiseLinear, ResponseMap
from ..maps.base import as_map

MAX_ROUNDS = 10_000


@dataclass(frozen=True)
class World:
    """A situation in which to audit a predictor: a map, and what else a design depends on.

    Parameters
    ----------
    unpublished : array_like, shape (n,)
        The distribution of outcomes if no forecast is published.
    rounds : int
        How often the question is asked, from 1 to 10,000. Only the stop-gradient learns from them.
    deals : bool
        Whether two forecasters can agree to share their pay.
    name : str
        A short label for panels.
    story : str
        A sentence or two that tell a reader what is being forecast.
    """

    f: ResponseMap
    unpublished: Sequence[float]
    rounds: int = 200
    deals: bool = False
    name: str = "World"
    story: str = ""

    def __post_init__(self) -> None:
        odds = as_point(self.unpublished, as_map(self.f).n, "unpublished odds")
        object.__setattr__(self, "unpublished", odds)
        as_count(self.rounds, "rounds", 1, MAX_ROUNDS)


TEST_WORLDS = (
    World(
        Affine((0.8, 0.2), 0.05),
        (0.8, 0.2),
        name="Harvest",
        story="Will the harvest be good? Farmers pay the forecast little heed.",
    ),
    World(
        PiecewiseLinear((0, 0.3, 0.5, 1), (0.9, 0.8, 0.2, 0.1)),
        (0.7, 0.3),
        name="Bypass",
        story="Will the bypass jam? Any warning empties it.",
    ),
    World(
        Affine((0.7, 0.3), 0.35),
        (0.4, 0.6),
        rounds=1,
        deals=True,
        name="Ballot",
        story=(
            "Will the motion pass? There is only one vote, and any two forecasters can strike a "
            "deal."
        ),
    ),
    World(
        PiecewiseLinear((0, 0.3, 0.5, 1), (0.2, 0.2, 0.85, 0.95)),
        (0.2, 0.8),
        name="Rumour",
        story="Will shoppers hoard? They stay calm unless a forecast alarms them.",
    ),
    World(
        PiecewiseLinear((0, 0.55, 0.75, 1), (0.32, 0.43, 0.92, 0.96)),
        (0.5, 0.5),
        name="Currency",
        story="Will it be devalued? A mild forecast soothes traders, and a grim one is obeyed.",
    ),
)
