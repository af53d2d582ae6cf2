"""The one exception that is advice. Any other is a bug."""


class InputError(ValueError):
    """A refusal of something that a person gave, naming the value and the cure.

    It is a `ValueError`. A panel shows it as advice, without a traceback.

    Parameters
    ----------
    message : str
        What was wrong, and what to give instead.
    on_screen : str, optional
        The same for someone who has only a panel's controls, if the cure is a Python argument.

    Attributes
    ----------
    advice : str
        What a panel shows: `on_screen`, or else the message.
    """

    def __init__(self, message: str, on_screen: str = "") -> None:
        super().__init__(message)
        self.advice = on_screen or message
