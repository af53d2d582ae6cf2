"""What rules and maps share: they are frozen dataclasses that print as the code that makes them."""

from typing import Any


class Value:
    """Base for an immutable object whose `repr` is code, given `from perfwidgets import ...`."""

    def __repr__(self) -> str:
        module = type(self).__module__.rpartition(".")[2]
        names = getattr(self, "__match_args__", ())
        arguments = ", ".join(f"{name}={getattr(self, name)!r}" for name in names)
        return f"{module}.{type(self).__name__}({arguments})"

    def to_code(self) -> str:
        """Return an expression that rebuilds this object, or raise ValueError if none can."""
        if type(self).__module__.startswith("perfwidgets."):
            return repr(self)
        raise ValueError(f"{type(self).__name__} is a Python class, which cannot be written out.")

    def _store(self, **fields: Any) -> None:
        """Replace fields by their checked forms, from `__post_init__`."""
        for name, value in fields.items():
            object.__setattr__(self, name, value)
