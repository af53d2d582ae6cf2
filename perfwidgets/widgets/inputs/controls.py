"""Plain controls in the theme's style, for the `controls` of a `Lab`."""

from collections.abc import Mapping, Sequence
from typing import Any, Unpack

import ipywidgets as w

from ...core.inputs import as_count
from ..base.component import Options, box
from ..base.input import Entry, Input
from .sliders import CountSlider, Slider, SteppedSlider, labelled
from .steps import log_steps


def _keywords(label: str, options: Options) -> dict[str, Any]:
    return {**options, **labelled(options.get("description", label))}


def slider(
    label: str,
    value: float,
    low: float = 0,
    high: float = 1,
    step: float = 0.01,
    **options: Unpack[Options],
) -> Slider:
    """Return a slider over a range of numbers, with a box that takes a typed one.

    A typed or assigned number is used exactly, even between two steps. One that is typed beyond an
    end is refused, and one that is assigned there becomes that end. Prefer this to a plain
    `FloatSlider`, which rounds its value to its steps and misreads typed numbers.

    Parameters
    ----------
    label : str
        The words beside it.
    value : float
        Where it starts.
    low, high : float
        Its ends, both included.
    step : float
        How far apart the handle's stops are.

    Examples
    --------
    >>> import perfwidgets as pw
    >>> pw.controls.slider("Slope", 0.125, step=0.1).value
    0.125
    """
    return Slider(label, value, low, high, step, **options)


def log_slider(
    label: str, value: float, low: float, high: float, **options: Unpack[Options]
) -> SteppedSlider:
    """Return a slider on which equal distances are roughly equal ratios.

    The handle stops at ten round numbers in each power of ten, and the box takes any between them.

    Parameters
    ----------
    label, value
        As in `slider`.
    low, high : float
        Its ends, with 0 < low < high. A value beyond them is refused, even if it is assigned.
    """
    return SteppedSlider(label, value, log_steps(low, high), bounded=True, **options)


def count(label: str, value: int, low: int, high: int, **options: Unpack[Options]) -> CountSlider:
    """Return a slider whose `value` is an int. A fraction is refused.

    Parameters
    ----------
    label, value, low, high
        As in `slider`, with whole numbers.
    """
    return CountSlider(label, value, low, high, **options)


def choice(
    label: str,
    options: Mapping[str, Any] | Sequence[Any],
    value: Any = None,
    **others: Unpack[Options],
) -> w.Dropdown:
    """Return a drop-down menu.

    Parameters
    ----------
    label : str
        The words beside it.
    options : sequence or mapping
        The values to choose from, or a mapping from the words on show to the values.
    value
        The value to start on, not its words. The default is the first.
    **others
        The usual keywords of a widget, such as `layout`.

    Examples
    --------
    >>> import perfwidgets as pw
    >>> pw.controls.choice("World", {"calm": 0.1, "jumpy": 0.9}).value
    0.1
    """
    pairs = list(options.items()) if isinstance(options, Mapping) else options
    menu = w.Dropdown(options=pairs, **_keywords(label, others))
    if value is not None:
        menu.value = value
    return menu


def text_box(label: str, placeholder: str = "", **options: Unpack[Options]) -> w.Text:
    """Return an empty box whose `value`, a string, changes on Enter or on leaving it.

    Parameters
    ----------
    label : str
        The words beside it.
    placeholder : str
        A faint hint that is shown while the box is empty.
    """
    return w.Text(continuous_update=False, placeholder=placeholder, **_keywords(label, options))


class Stepper(Input[int]):
    """A step number, with a slider and buttons that play and pause.

    Its trait `value` is an int. In a `Lab` that has a `sentence`, it goes above the plots, with the
    sentence beside it.

    Parameters
    ----------
    label : str
        The words beside the slider.
    last : int
        The highest step.
    value : int
        The step to start on. The default is the lowest.
    interval : int
        The milliseconds between steps while it plays.
    first : int
        The lowest step.
    """

    def __init__(
        self,
        label: str,
        last: int,
        value: int | None = None,
        interval: int = 250,
        first: int = 0,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(label, "stepper", **options)
        self.first, self.last = first, last
        self.play = w.Play(min=first, max=last, interval=interval, show_repeat=False)
        self.slider = count(label, first, first, last, layout={"flex": "1 1 190px"})
        for part in (self.play, self.slider):
            self.watch(part, int)
        self.arrange(box([self.slider, self.play], "buttons"), self.message)
        self.start(Entry(first if value is None else value))

    def check(self, value: Any) -> int:
        return as_count(value, "The step", self.first, self.last)

    def show(self) -> None:
        self.slider.description = self.label
        self.play.value = self.slider.value = self.value

    def forget(self) -> None:
        self.play.playing = False
