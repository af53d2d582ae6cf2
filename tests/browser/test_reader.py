"""The lessons as live pages: what they show, on any screen, and what they leave behind."""

import json
import re
import time
from contextlib import suppress
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from playwright.sync_api import expect

from perfwidgets import cli
from perfwidgets.course import copies
from tests.browser import firefox, harness
from tests.browser.harness import (
    PHONE,
    SIDEWAYS,
    centre,
    read_lesson,
    report_handle,
    serious_faults,
)

LESSONS = [path.name for path in copies.notebooks()]
TABLET = {"width": 768, "height": 1024, "has_touch": True, "is_mobile": True}
IMPATIENT = "from perfwidgets.course.reader import handlers; handlers._TO_RETURN = 5"
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reader")
    (folder / "impatient.py").write_text(IMPATIENT)
    options = ["--ServerApp.base_url=/user/a/", f"--config={folder / 'impatient.py'}"]
    command = ["-m", "perfwidgets", "read", *options]
    with harness.server(folder, command) as (_, url):
        yield folder, lambda path="": url(f"user/a/{path}")  # as under a hub


@pytest.fixture
def url(served):
    (served[0] / "course/answers.json").unlink(missing_ok=True)
    yield served[1]
    # A page that is closed at once says no goodbye, and its kernel would wait two minutes for it.
    for kernel in json.load(fetch(served[1]("api/kernels"))):
        with suppress(HTTPError):
            fetch(Request(served[1](f"api/kernels/{kernel['id']}"), method="DELETE"))


def fetch(address):
    return build_opener(ProxyHandler({})).open(address, timeout=60)


def await_no_kernel(url, seconds):
    deadline = time.monotonic() + seconds
    while json.load(fetch(url("api/kernels"))):
        assert time.monotonic() < deadline
        time.sleep(0.5)


@pytest.fixture(scope="module")
def phone(chromium):
    """One page for all of the lessons, which keeps its cache, and the hosts that it has asked."""
    hosts = set()
    with harness.new_page(chromium, **PHONE) as page:
        page.on("request", lambda x: hosts.update(re.findall(r"^https?://([^:/]+)", x.url)))
        yield page, hosts


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_is_whole_and_accessible_on_a_phone_with_no_network(phone, url, lesson):
    page, hosts = phone
    page.errors.clear()
    hosts.clear()
    page.emulate_media(color_scheme="dark" if LESSONS.index(lesson) % 2 else "light")
    read_lesson(page, url(f"read/{lesson}"))
    expect(page.locator("#lesson")).not_to_contain_text(re.compile(r"\\\(|\$"), use_inner_text=True)
    assert not re.search("Run All|Checks the numbers|Sets up", page.inner_text("body"))
    assert page.locator(".pw-error, .pw-failure, mjx-merror, [data-mime-type$=stderr]").count() == 0
    assert not (faults := page.evaluate(SIDEWAYS) + serious_faults(page)), str(faults)
    assert (hosts, page.errors) == ({"127.0.0.1"}, [])
    page.goto("about:blank")


def test_the_text_comes_with_the_page_and_needs_the_token(served, url):
    assert re.search(r"/user/a/read/00_start_here.ipynb", (served[0] / ".server.log").read_text())
    assert "/login" in fetch(url(f"read/{LESSONS[1]}").partition("?")[0]).url
    harness.write_notebook(served[0] / "outside.ipynb", "1")
    for path in ("read/..%2Foutside.ipynb", "read/missing.ipynb"):
        with pytest.raises(HTTPError):
            fetch(url(path))
    page = fetch(url(f"read/{LESSONS[1]}")).read().decode()
    assert re.search("<h1.*Proper scoring rules.*<math.*Recap", page, re.S)
    kernel = re.search(r'"kernelId": "([\w-]+)"', page)[1]
    build_opener(ProxyHandler({})).open(url(f"voila/api/shutdown/{kernel}"), b"")


def test_finding_ones_way(page, url):
    read_lesson(page, url("read"))
    assert page.url.endswith(f"/user/a/read/{LESSONS[0]}")
    page.get_by_role("button", name="Lock in and reveal").click()
    expect(page.locator("#progress")).to_contain_text("1 of 1 done")
    expect(page.locator("#contents small").first).to_have_text("✓")
    page.locator(".pw-plain", has_text="Go on with").get_by_role("link").click()
    expect(page.locator("a[rel=prev]")).to_contain_text("Start here")
    expect(page.get_by_text("Day 5: ")).to_be_visible()
    assert page.locator("details.code").count() == 0
    page.get_by_role("button", name="Switch between light and dark").click()
    page.get_by_text("Contents", exact=True).click()
    expect(page.locator("#contents a").first).to_contain_text("✓")
    page.locator("#contents").get_by_role("link", name="Recap").click()
    expect(page.get_by_role("heading", name="Recap")).to_be_in_viewport()
    page.locator("a[rel=next]").click()
    expect(page).to_have_url(re.compile(LESSONS[2]))
    expect(page.locator("a[rel=next]")).to_contain_text("4. How inaccurate")
    expect(page.get_by_label("Main path")).to_have_attribute("value", "1")
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 17, 17)")
    link = page.get_by_role("link", name="JupyterLab")
    expect(link).to_have_attribute("href", f"/user/a/lab/tree/{LESSONS[2]}")
    assert not [error for error in page.errors if "style" in error]


def test_code_is_folded_and_an_oracle_is_audited(page, url):
    read_lesson(page, url(f"read/{LESSONS[26]}"))
    code = page.locator("details.code").first
    expect(code.locator("pre")).to_be_hidden()
    code.get_by_text("The Python behind this").click()
    expect(code.locator("pre")).to_contain_text("pw.Explorer(")
    read_lesson(page, url(f"read/{LESSONS[17]}"))
    page.get_by_label("Design").select_option("market")
    page.get_by_label("Rule").first.select_option("Log")  # this audit runs in the background
    page.get_by_role("button", name="Lock in and reveal").click()
    expect(page.get_by_text("Locked in. Design: market; Rule: Log")).to_be_visible()
    page.get_by_label("Design").select_option("rivals")
    expect(page.get_by_role("row", name="Ballot")).to_contain_text("the rivals can collude")
    page.goto("about:blank")


def test_a_folded_section_opens_with_its_plots_drawn_and_the_glossary_is_a_page(page, url):
    read_lesson(page, url(f"read/{LESSONS[10]}"))
    figure = page.locator("details.fold .bqplot.figure")
    expect(figure).to_be_hidden()
    page.get_by_text("Open this section").click()
    expect(figure.locator("image").first).to_be_visible()
    assert figure.locator(".plotarea_background").bounding_box()["width"] > 300
    page.get_by_role("link", name="glossary", exact=True).click()
    expect(page.get_by_role("cell", name="isoline", exact=True)).to_be_visible()
    page.goto("about:blank")


def test_a_lecturers_homework_uses_a_try_for_enter_and_none_for_leaving_the_box(page, served, url):
    source, handout = served[0] / "Week 1.ipynb", served[0] / "course/ann"
    harness.write_notebook(
        source, "import perfwidgets as pw", "pw.Exercise.number('Eighth?', 0.125)"
    )
    cli.main(["lessons", str(handout), "--no-solutions", "--student=Ann", f"--source={source}"])
    harness.slow_down(page)
    read_lesson(page, url("read/ann"))
    assert "0.125" not in page.content()
    exercise, box = page.locator(".pw-exercise"), page.get_by_label("Your answer")
    for typed, key, says in [
        ("1/8", "Tab", "Not checked yet. 3 of 3 tries"),
        ("0.5", "Enter", "2 of 3 tries"),
        ("1/8", "Enter", "earned its mark"),
    ]:
        box.fill(typed)
        box.press(key)
        expect(exercise).to_contain_text(says)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download answers").click()
    tries = json.loads(download.value.path().read_text())["answers"]["Eighth?"]["tries"]
    assert [each["value"] for each in tries] == ["0.5", "1/8"]
    assert page.errors == []
    page.goto("about:blank")


def test_a_page_that_closes_or_crashes_frees_its_kernel(page, url):
    read_lesson(page, url("read"))
    page.goto("about:blank")
    await_no_kernel(url, 15)
    with_no_goodbye = page.context.browser.new_page()
    with_no_goodbye.add_init_script("navigator.sendBeacon = () => {}")
    read_lesson(with_no_goodbye, url("read"))
    with_no_goodbye.wait_for_event("response", lambda reply: "?kernel=" in reply.url)
    with_no_goodbye.wait_for_timeout(1500)  # the server counts its connections once a second
    with_no_goodbye.close()
    await_no_kernel(url, 60)


def test_a_page_that_lost_its_kernel_says_so_and_loses_no_answer(page, url):
    read_lesson(page, url("read"))
    page.get_by_role("button", name="Lock in and reveal").click()
    expect(page.get_by_text("Locked in.")).to_be_visible()
    kernel = json.loads(page.text_content("#jupyter-config-data"))["kernelId"]
    build_opener(ProxyHandler({})).open(url(f"voila/api/shutdown/{kernel}"), b"")
    page.get_by_role("link", name="Reload it").click()
    expect(page.get_by_text("Locked in.")).to_be_visible()
    expect(page.locator("#lost")).to_be_hidden()


def test_the_focus_is_never_under_the_top_bar(page, url):
    read_lesson(page, url(f"read/{LESSONS[1]}"))
    panel = page.locator(".pw-panel").first
    box = panel.get_by_label("as a number")
    box.focus()
    box.evaluate("box => scrollBy(0, box.getBoundingClientRect().top - 5)")
    page.keyboard.press("Shift+Tab")
    expect(handle := panel.get_by_role("slider")).to_be_focused()
    assert handle.bounding_box()["y"] >= page.locator("#top").bounding_box()["height"]
    page.goto("about:blank")


def swipe(page, start, end):
    session = page.context.new_cdp_session(page)
    for k in range(11):
        x, y = (a + (b - a) * k / 10 for a, b in zip(start, end, strict=True))
        touch = {"type": "touchMove" if k else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        session.send("Input.dispatchTouchEvent", touch)
        page.wait_for_timeout(30)
    page.wait_for_timeout(250)  # a finger that lifts while moving flings, and that eats a tap
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize("page", [PHONE, TABLET], indirect=True, ids=["phone", "tablet"])
def test_by_touch(page, url):
    read_lesson(page, url(f"read/{LESSONS[2]}"))
    assert page.evaluate(SIDEWAYS) == []
    panel = page.locator(".pw-panel").first
    belief, figure = (
        panel.locator("tr", has_text="Belief after"),
        panel.locator(".bqplot.figure").first,
    )
    x, y = centre(report_handle(figure))
    swipe(page, (x + 12, y + 12), (x - 170, y))  # a finger is never exact
    expect(belief).to_contain_text("0.49")
    page.touchscreen.tap(*centre(figure))
    expect(belief).to_contain_text(re.compile(r"0\.(5[89]|6[0-3])"))
    x, y = centre(panel.get_by_role("slider", name="Report"))
    swipe(page, (x, y + 14), (page.viewport_size["width"] - 2, y))
    expect(belief).to_contain_text("0.79")
    panel.get_by_role("button", name="Lock in and reveal").tap()
    expect(panel.locator(".pw-reason")).to_contain_text("The best-paid report is 0.85")

    curve = page.locator(".pw-panel", has_text="Drag the knots")
    x, y = centre(curve.locator(".bqplot.figure").first.locator(".dot").nth(4))
    swipe(page, (x, y + 12), (x, y - 100))
    expect(curve).to_contain_text("3 reports come true")
    top = page.evaluate("scrollY")
    x, y = centre(curve.locator(".bqplot.figure").last)
    swipe(page, (x, y + 40), (x, y - 100))
    page.wait_for_function(f"scrollY > {top + 50}")


def test_dragging_a_report_in_firefox(url, tmp_path):
    harness.require(firefox.PROGRAM, "Firefox is not on the PATH")
    with firefox.tab(tmp_path) as tab:
        tab.open(url(f"read/{LESSONS[2]}"))
        tab.wait_for("document.body.innerText.includes('A student argues that a strictly proper')")
        dot = """document.querySelector('.pw-panel .dot[style*="rgb(213, 94, 0)"]')"""
        tab.wait_for(f"!{dot}.scrollIntoView({{block: 'center'}})")
        box = tab.wait_for(f"{dot}.getBoundingClientRect()")
        tab.drag(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, right=250)
        assert tab.wait_for("document.querySelector('.pw-readout').innerText.includes('0.79')")
