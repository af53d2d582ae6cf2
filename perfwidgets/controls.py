"""Plain controls in the theme's style, for the `controls` of a `Lab`."""

from .widgets.inputs.controls import Stepper, choice, count, log_slider, slider, text_box

__all__ = ["Stepper", "choice", "count", "log_slider", "slider", "text_box"]
