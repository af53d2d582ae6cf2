"""The one exception that is advice. Any other is a bug."""


class InputError(ValueError):
    """A refusal of something that a person gave, naming the value and the cure.

    A panel shows it as advice. If the cure is a Python argument, `on_screen` words it again for
    someone who has only the panel's controls.
    """

    def __init__(self, message: str, on_screen: str = "") -> None:
        super().__init__(message)
        self.advice = on_screen or message
