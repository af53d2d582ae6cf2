"""The live book as plain files under a sub-path, on a phone, with no Python behind it."""

import gzip
import re
from base64 import b64decode
from pathlib import Path
from urllib.parse import unquote, urlparse

import nbformat
import pytest
from playwright.sync_api import expect

from perfwidgets import cli
from perfwidgets.course import copies, live
from perfwidgets.course.book import write_book
from tests.browser import firefox, harness
from tests.browser.harness import PHONE, SIDEWAYS, serious_faults

TOUR, BOUNDS, STARRED = (copies.notebooks()[k] for k in (0, 4, 5))
OWN = """import perfwidgets as pw
display(pw.Lab({"x": pw.controls.count("x", 1, 1, 3)}, lambda x: x,
               [(pw.Readout(), lambda readout, x: readout.show({"Twice": 2 * x}))]))
pw.Exercise.number("What is 3/8?", 0.375, mistakes={2.667: "Turn it over."}, hints=["Halve it."])"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("site")
    nbformat.write(harness.notebook_of(OWN), own := root / "my #1 sheet.ipynb")
    write_book(root / "a b", print, [TOUR], site=live.Site())
    write_book(root / "a b", print, [BOUNDS, STARRED], site=live.Site("https://a.example/", 60))
    assert cli.main(["book", str(root / "own"), "--live", "--source", str(own)]) == 0
    with harness.files(root) as address:
        yield root, address


@pytest.fixture
def phone(chromium):
    with harness.new_page(chromium, **PHONE) as page:
        page.asked = []
        page.on("request", lambda x: x.url.startswith("http") and page.asked.append(x.url))
        yield page


def play_all(page):
    page.evaluate("document.querySelectorAll('details.fold').forEach(x => x.open = true)")
    for place in page.locator(".pw-place").all():
        place.scroll_into_view_if_needed()
        expect(place).to_have_class(re.compile("pw-playing"))
    page.wait_for_function(harness.ALL_DRAWN)


def test_the_tour_is_light_and_loads_its_panels_as_they_come_near(site, phone):
    root, address = site
    phone.goto(f"{address}a b/{TOUR.stem}.html")
    phone.locator(".pw-playing").first.wait_for()
    assert sum("recording-" in url for url in phone.asked) <= 2
    play_all(phone)
    assert sum("recording-" in url for url in phone.asked) == 7
    assert all(url.startswith(f"{address}a%20b/") for url in phone.asked)
    files = {root / unquote(urlparse(url).path[1:]) for url in phone.asked}
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) < 2_000_000
    assert phone.locator(".pw-aside").count() == 0  # it has every setting


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("name", [TOUR.stem, BOUNDS.stem, STARRED.stem, "index"])
def test_a_page_fits_a_phone_and_is_accessible(site, phone, name, scheme):
    phone.emulate_media(color_scheme=scheme)
    phone.goto(f"{site[1]}a b/{name}.html")
    play_all(phone)
    assert not (faults := phone.evaluate(SIDEWAYS) + serious_faults(phone)), str(faults)
    background = phone.evaluate("getComputedStyle(document.body).backgroundColor")
    assert (background == "rgb(255, 255, 255)") == (scheme == "light")
    assert phone.errors == []


def test_a_guess_is_made_by_keyboard_and_is_still_there_next_time(site, phone):
    phone.goto(f"{site[1]}a b/{TOUR.stem}.html")
    panel = phone.locator(".pw-place[data-key]")
    panel.scroll_into_view_if_needed()
    panel.get_by_role("slider").focus()
    for key in ("ArrowRight", "ArrowRight", "Tab", "Tab", "Enter"):
        phone.keyboard.press(key)
    for _ in range(2):
        panel.scroll_into_view_if_needed()
        expect(panel.locator(".pw-done")).to_have_text(re.compile(r"Locked in.* 52"))
        expect(phone.locator("[data-asks]")).to_have_text("1 of 1 answered")
        phone.reload()


def test_a_slider_is_dragged_in_firefox(site, tmp_path):
    harness.require(firefox.PROGRAM, "Firefox is not on the PATH")
    with firefox.tab(tmp_path) as tab:
        tab.open(f"{site[1]}a b/{BOUNDS.stem}.html")
        tab.wait_for("!document.querySelector('.pw-place').scrollIntoView()")
        tab.wait_for("document.querySelector('.pw-playing .dot') != null")
        box = tab.wait_for("document.querySelector('.noUi-handle').getBoundingClientRect()")
        tab.drag(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, right=200)
        assert tab.wait_for("document.querySelector('.pw-slider input').value == '1.00'")


@pytest.mark.parametrize("lost", ["**/player.js*", "**/recording-*"])
def test_the_pictures_stay_if_a_script_does_not_come(site, phone, lost):
    phone.route(lost, lambda route: route.abort())
    with phone.expect_console_message(lambda message: "stays a picture" in message.text):
        phone.goto(f"{site[1]}a b/{TOUR.stem}.html")
    assert phone.locator(".pw-place:has(img:visible)").count() == 7


def test_a_starred_lesson_links_each_picture_to_the_live_lesson(site):
    page = (site[0] / f"a b/{STARRED.stem}.html").read_text("utf-8")
    assert 'class="pw-place"' not in page
    assert page.count(f'<a href="https://a.example/{STARRED.name}">') == 6


def test_a_calculation_is_judged_hinted_and_counted(site, phone):
    phone.goto(f"{site[1]}own/index.html")
    phone.get_by_role("link", name="my #1 sheet").click()
    exercise, box = phone.locator(".pw-exercise"), phone.get_by_label("Your answer")
    for typed, reply in [
        ("2,667", "one plain number"),
        ("2.667", "Turn it over."),
        ("3/8", "Arithmetic needs the live lesson"),
        ("0,38", "That is the answer, rounded"),
        (" 37.5 %", "✓ Right."),
    ]:
        box.fill(typed)
        exercise.get_by_role("button", name="Check").tap()
        expect(exercise).to_contain_text(reply)
    exercise.get_by_role("button", name="Hint").tap()
    expect(exercise).to_contain_text("Hint 1 of 1: Halve it.")
    phone.get_by_role("link", name="Contents").first.click()
    expect(phone.locator("[data-asks]")).to_have_text("1 of 1 answered")


def test_a_cell_can_list_its_stops_and_is_told_of_a_mistake_in_them(tmp_path):
    notebook = harness.notebook_of(*[OWN.rpartition("\n")[0]] * 2)
    for cell, name in zip(notebook.cells[-2:], "xy", strict=True):
        cell.metadata["perfwidgets"] = {"stops": {name: [3]}}
    nbformat.write(notebook, source := tmp_path / "a.ipynb")
    write_book(tmp_path / "site", print, [source], site=live.Site())
    page = (tmp_path / "site" / "a.html").read_text("utf-8")
    assert page.count("stop only at some of their settings") == 1
    assert "It could not be recorded. No control or slider is named &#x27;y&#x27;" in page


def test_a_book_without_solutions_holds_no_answers(site, tmp_path):
    def everything(folder):
        scripts = (x.read_text() for x in Path(folder).rglob("recording-*.js"))
        packed = (script.split('"')[3] for script in scripts)
        recordings = [gzip.decompress(b64decode(x)).decode() for x in packed]
        return "".join([*recordings, *(x.read_text("utf-8") for x in Path(folder).glob("*.html"))])

    source = str(site[0] / "my #1 sheet.ipynb")
    assert cli.main(["book", str(tmp_path), "--live", "--no-solutions", "--source", source]) == 0
    secret = re.compile(r"Turn it over|0\.37[456]")
    assert secret.search(everything(site[0] / "own"))
    assert not secret.search(shown := everything(tmp_path))
    assert "What is 3/8?" in shown
    assert len(list(tmp_path.rglob("recording-*.js"))) == 1  # the panel still plays
