"""Make the README's pictures in a real browser: python -m docs.pictures"""

import math
import re
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw

from perfwidgets.course.copies import notebooks
from tests.browser import harness

HERE = Path(__file__).parent
EXPLORER = """race = maps.Bandwagon(bias=(0.15, 0, -0.1), strength=3)
pw.Explorer(rule=rules.Log(), f=race, outcomes=("Left", "Centre", "Right"))"""
POINTER = [(0, 0), (0, 17), (4, 13), (7, 20), (10, 19), (7, 12), (12, 12)]


def drag(page):
    """Yield a frame for each step of a drag once around a loop."""
    panel = page.locator(".pw-panel")
    x, y = harness.centre(harness.report_handle(panel))
    corner = panel.bounding_box()
    page.mouse.move(x, y)
    page.mouse.down()
    for step in range(36):
        turn = 2 * math.pi * step / 36
        at = x + 70 * math.sin(2 * turn) * (0.4 + 0.6 * (step > 18)), y - 70 * math.sin(turn)
        page.mouse.move(*at)
        page.wait_for_timeout(250)
        frame = Image.open(BytesIO(panel.screenshot())).convert("RGB")
        outline = [(at[0] - corner["x"] + dx, at[1] - corner["y"] + dy) for dx, dy in POINTER]
        ImageDraw.Draw(frame).polygon(outline, "white", "black")  # a screenshot has no pointer
        yield frame


with (
    TemporaryDirectory() as folder,
    harness.server(folder, ["-m", "perfwidgets", "read", "."]) as (_, url),
    harness.browser(1040, 870) as page,
):
    harness.write_notebook(Path(folder) / "a.ipynb", harness.START + EXPLORER)
    harness.read_lesson(page, url("read/a.ipynb"))
    page.wait_for_timeout(3000)
    frames = list(drag(page))
    palette = frames[0].quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(HERE / "drag.gif", save_all=True, append_images=rest, duration=110, loop=0)

    harness.read_lesson(page, url(f"read/{notebooks()[0].name}"))
    page.get_by_role("heading", level=2).first.evaluate("heading => heading.scrollIntoView()")
    page.wait_for_timeout(1000)
    page.screenshot(path=HERE / "reader.png")

recipe = re.findall(r"```python\n(.*?)```", (HERE / "figures.md").read_text("utf-8"), re.S)[0]
exec(recipe.replace('"three_rules.pdf", dpi=300', 'HERE / "three_rules.png", dpi=130'))
