"""Make the manual's pictures in a real browser: python -m docs.pictures"""

import math
import re
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw

from perfwidgets.course import book, live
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


def tour(page):
    """Yield a frame and its milliseconds, as three of the tour's panels are played."""
    plays = [
        (0, 0, "ArrowLeft", 6, 1),  # the forecast of rain comes down to the truth
        (1, 1, "PageUp", 7, 2),  # the headline grows more alarming
        (2, 0, "ArrowRight", 10, 3),  # the guess, whose answer is left for the tour
    ]
    for place, slider, key, frames, presses in plays:
        panel = page.locator(".pw-place").nth(place)
        panel.scroll_into_view_if_needed()
        handle = panel.get_by_role("slider").nth(slider)
        handle.wait_for()
        page.wait_for_timeout(1000)
        yield panel.screenshot(), 1500
        for frame in range(1, frames + 1):
            for _ in range(presses):
                handle.press(key)
            page.wait_for_timeout(200)
            yield panel.screenshot(), 1800 if frame == frames else 220


def save_animation(name, frames, duration):
    """Give the frames one size and one palette."""
    width, height = (max(sides) for sides in zip(*(frame.size for frame in frames), strict=True))
    strip = Image.new("RGB", (width, height * len(frames)), "white")
    for k, frame in enumerate(frames):
        strip.paste(frame, (0, k * height + (height - frame.height) // 2))
    strip = strip.quantize(255, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    first, *rest = (
        strip.crop((0, top, width, top + height)) for top in range(0, strip.height, height)
    )
    first.save(HERE / name, save_all=True, append_images=rest, duration=duration, loop=0)


with TemporaryDirectory() as folder, harness.browser(1040, 870) as page:
    book.write_book(Path(folder), print, notebooks()[:1], site=live.Site())
    page.goto(Path(folder, f"{notebooks()[0].stem}.html").as_uri())
    shots, durations = zip(*tour(page), strict=True)
    save_animation("tour.gif", [Image.open(BytesIO(shot)) for shot in shots], durations)

with (
    TemporaryDirectory() as folder,
    harness.server(folder, ["-m", "perfwidgets", "read", "."]) as (_, url),
    harness.browser(1040, 870) as page,
):
    harness.write_notebook(Path(folder) / "a.ipynb", harness.START + EXPLORER)
    harness.read_lesson(page, url("read/a.ipynb"))
    page.wait_for_timeout(3000)
    save_animation("drag.gif", list(drag(page)), 110)

    harness.read_lesson(page, url(f"read/{notebooks()[0].name}"))
    page.get_by_role("heading", level=2).first.evaluate("heading => heading.scrollIntoView()")
    page.wait_for_timeout(1000)
    page.screenshot(path=HERE / "reader.png")

recipe = re.findall(r"```python\n(.*?)```", (HERE / "figures.md").read_text("utf-8"), re.S)[0]
exec(recipe.replace('"three_rules.pdf", dpi=300', 'HERE / "three_rules.png", dpi=130'))
