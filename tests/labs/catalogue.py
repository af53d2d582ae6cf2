"""Every panel, in each form that a lesson uses."""

import inspect
from functools import partial

import perfwidgets as pw
from perfwidgets import labs, maps
from perfwidgets.widgets.inputs.map_editor import MAP_FAMILIES

FAMILIES = [family.name for family in MAP_FAMILIES]
PANELS = {name: getattr(labs, name) for name in labs.__all__}
PANELS |= {
    f"{name}-{flag}": partial(make, **{flag: True})
    for name, make in PANELS.items()
    for flag, parameter in inspect.signature(make).parameters.items()
    if parameter.default is False
}
PANELS |= {
    f"{name}-3": partial(PANELS[name], 3) for name in ("error_ratio", "choose_a_fixed_point")
}
PANELS |= {
    "world-editable": partial(labs.world, families=FAMILIES),
    "world-3": partial(labs.world, f=maps.Affine((0.5, 0.3, 0.2), 0.3), families=FAMILIES),
    "explorer": pw.Explorer,
    "explorer-5": partial(pw.Explorer, f=maps.Bandwagon((0.2, 0.1, 0, 0, 0), 2)),
}
