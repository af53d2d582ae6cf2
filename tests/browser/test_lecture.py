"""The lecture's slides, at a projector's size."""

import pytest
from playwright.sync_api import expect

from tests.browser import firefox, harness

CLIPPED = """() => [...document.querySelectorAll('.bqplot.figure')].filter(figure =>
    figure.querySelector('.plotarea_background').getBoundingClientRect().right >
    figure.parentElement.getBoundingClientRect().right).length"""


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lecture")
    with harness.server(folder, ["-m", "perfwidgets", "lecture"]) as (_, url):
        yield folder, url("read/lecture.ipynb")


def assert_the_keys_belong_to_the_slide_on_show(page):
    slides = page.locator(".slide")
    page.keyboard.press("ArrowRight")
    expect(slides.nth(1)).to_be_in_viewport(ratio=0.9)
    slides.nth(1).get_by_role("slider", name="Headline").press("ArrowRight")
    expect(slides.nth(1).get_by_label("Headline, %, as a number")).to_have_value("21")
    for key, slide in [("PageDown", 2), ("ArrowRight", 3), ("Tab", 3)]:
        page.keyboard.press(key)
        page.wait_for_timeout(300)
        expect(slides.nth(slide)).to_be_in_viewport(ratio=0.9)
    page.keyboard.press("PageUp")
    page.keyboard.press("ArrowLeft")
    expect(slides.nth(1)).to_be_in_viewport(ratio=0.9)
    page.keyboard.press("PageUp")


@pytest.mark.parametrize(("width", "height"), [(1920, 1080), (1024, 768)])
def test_each_slide_fills_one_screen_and_no_vote_is_kept(page, served, width, height):
    page.set_viewport_size({"width": width, "height": height})
    harness.read_lesson(page, served[1])
    assert_the_keys_belong_to_the_slide_on_show(page)
    slides = page.locator(".slide").all()
    for slide in slides:
        if (button := slide.get_by_role("button", name="Lock in")).count():
            button.click()
            expect(slide).to_contain_text("Locked in.")
        page.wait_for_function(
            "x => Math.abs(x.getBoundingClientRect().y) < 1", arg=slide.element_handle()
        )
        assert slide.bounding_box()["height"] == pytest.approx(height, abs=1)
        if (handle := slide.locator(".noUi-handle")).count():
            handle.first.focus()
        page.keyboard.press("PageDown")
    assert len(slides) == 25
    assert page.locator(".pw-panel").first.bounding_box()["width"] > 0.85 * width
    assert (page.evaluate(CLIPPED), page.errors) == (0, [])
    assert not (served[0] / "course/answers.json").exists()


def test_a_dot_follows_the_pointer_in_firefox(served, tmp_path):
    harness.require(firefox.PROGRAM, "Firefox is not on the PATH")
    with firefox.tab(tmp_path) as tab:
        tab.send(
            "browsingContext.setViewport",
            context=tab.context,
            viewport={"width": 1600, "height": 900},
        )
        tab.open(served[1])
        tab.wait_for("document.body.innerText.includes('Build your oracle')")
        slide = "document.querySelectorAll('.slide')[5]"
        dot = f"""{slide}.querySelector('.dot[style*="rgb(213, 94, 0)"]')"""
        tab.wait_for(f"{dot} && !{slide}.scrollIntoView()")
        box = tab.wait_for(f"{dot}.getBoundingClientRect()")
        tab.drag(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, right=200)
        tab.wait_for(f"{slide}.querySelector('.pw-slider input').value != '0.50'")
        assert tab.wait_for(f"Math.abs({dot}.getBoundingClientRect().x - {box['x']} - 200) < 15")
