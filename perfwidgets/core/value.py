"""What rules and maps share: they are frozen dataclasses that print as the code that makes them."""

from copy import copy
from typing import Any, ClassVar, Self

from .errors import InputError


class Value:
    """Base for an immutable object whose `repr` is the code that makes it.

    A built-in class says where that code finds it, as in `class Brier(ScoringRule, home="rules")`.
    """

    _home: ClassVar[str] = ""

    def __init_subclass__(cls, home: str = "") -> None:
        super().__init_subclass__()
        cls._home = home

    def __repr__(self) -> str:
        names = getattr(self, "__match_args__", ())
        arguments = ", ".join(f"{name}={getattr(self, name)!r}" for name in names)
        call = f"{type(self).__name__}({arguments})"
        return f"{self._home}.{call}" if self._home else call

    def to_code(self) -> str:
        """Return an expression that rebuilds this object, or refuse if none can."""
        if not self._home:
            raise InputError(
                f"{type(self).__name__} is a Python class, which cannot be written out."
            )
        return repr(self)

    @property
    def fixed(self) -> bool:
        """Whether it holds none of a user's Python code, and so can never change."""
        return bool(self._home)

    def snapshot(self) -> Self:
        """Return an equal object that will not change when a variable that its code reads does."""
        return self

    def _twin(self, **hidden: Any) -> Self:
        """Return an equal object that differs in what is no field."""
        twin = copy(self)
        twin._store(**hidden)
        return twin

    def _store(self, **fields: Any) -> None:
        """Replace fields by their checked forms, from `__post_init__`."""
        for name, value in fields.items():
            object.__setattr__(self, name, value)
