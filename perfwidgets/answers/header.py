"""Whose a file of answers is, and how many of its tries count."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from ..core.names import folded
from .records import is_practice

LARGEST_LIMIT = 20


@dataclass(frozen=True)
class Limits:
    """How many tries count, at a multiple `choice` and at any `other` exercise. None is all."""

    choice: int | None = 1
    other: int | None = 3

    def __post_init__(self) -> None:
        for limit in (self.choice, self.other):
            if limit is not None and not (type(limit) is int and 1 <= limit <= LARGEST_LIMIT):
                raise ValueError(f"{limit!r} is no number of tries.")

    def __str__(self) -> str:
        choice, other = (x or "unlimited" for x in (self.choice, self.other))
        return f"{choice} for a multiple choice and {other} for anything else"


UNLIMITED = Limits(None, None)


@dataclass(frozen=True)
class Header:
    """What a course folder and its answers.json both say, since either may travel alone.

    The `student` is "" for the standard numbers, and is `listed_as` something on a class list. The
    `identifier` is random, and tells namesakes apart. The `limits` hold only in `homework`. A
    folder is a lecturer's `own` if it has their notebooks in place of the course.
    """

    student: str = ""
    listed_as: str = ""
    identifier: str = ""
    homework: bool = False
    limits: Limits = Limits()
    own: bool = False

    @property
    def seed(self) -> str:
        """What the student's numbers are drawn from."""
        return f"{self.student} ({self.listed_as})" if self.listed_as else self.student

    @property
    def limits_in_force(self) -> Limits:
        """A handout's limits; the ordinary course has none."""
        return self.limits if self.homework else UNLIMITED

    def limit(self, name: str, choice: bool) -> int | None:
        """Return how many tries count at the exercise of this name."""
        limits = self.limits_in_force
        return 0 if is_practice(name) else limits.choice if choice else limits.other

    def same_student(self, other: "Header") -> bool:
        """Return whether both have one student's numbers, or both the standard ones."""
        return folded(self.seed) == folded(other.seed)

    def as_data(self) -> dict[str, Any]:
        """Return the fields that say something."""
        said = asdict(self) | ({} if self.homework else {"limits": None})
        return {key: value for key, value in said.items() if value}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Header":
        """Undo `as_data`. A student's own numbers were only ever given to homework."""
        student, listed_as, identifier = (
            data.get(key, "").strip().encode().decode()
            for key in ("student", "listed_as", "identifier")
        )
        homework, limits = data.get("homework") is True or bool(student), data.get("limits", {})
        return cls(
            student, listed_as, identifier, homework, Limits(**limits), data.get("own") is True
        )
