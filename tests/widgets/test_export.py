import xml.etree.ElementTree as ET

import numpy as np
import pytest
from PIL import Image

import perfwidgets as pw
from perfwidgets import labs, maps, rules
from perfwidgets.widgets.charts import export

NAMES = ("<b>A&B</b>", "$5 or $6", "=1+1")


def texts(path):
    return ["".join(node.itertext()) for node in ET.parse(path).findall(".//{*}text")]


@pytest.fixture(scope="module")
def plot():
    return pw.SimplexPlot(rules.Log(), maps.Bandwagon((0.15, 0, -0.1), 3), outcomes=NAMES)


def test_an_svg_has_real_text_a_legend_and_a_colour_bar(plot, tmp_path):
    plot.save(tmp_path / "x.svg")
    assert {*NAMES, "optimum", "expected score S(p, f(p))"} <= set(texts(tmp_path / "x.svg"))


def test_sizes(plot, tmp_path):
    plot.save(tmp_path / "x.pdf", size="16:9")
    assert b"/MediaBox [ 0 0 720 405 ]" in (tmp_path / "x.pdf").read_bytes()
    plot.save(tmp_path / "x.PNG", size=(6, 5), dpi=100)
    image = np.array(Image.open(tmp_path / "x.PNG").convert("RGB"))
    assert image.shape == (500, 600, 3)
    assert (image == (0xFF, 0xD2, 0x3F)).all(axis=-1).any()  # the optimum


@pytest.mark.parametrize(("name", "size"), [("x.jpg", None), ("x.png", "wide"), ("x.png", (0, 3))])
def test_a_bad_request_leaves_the_file_alone(plot, tmp_path, name, size):
    (tmp_path / name).write_text("mine")
    with pytest.raises(ValueError):
        plot.save(tmp_path / name, size)
    assert (tmp_path / name).read_text() == "mine"


def test_a_hidden_answer_is_not_saved_or_described(tmp_path):
    lab = labs.world()
    for revealed in (False, True):
        lab.revealed = revealed
        lab.save(tmp_path / "x.svg")
        data, metadata = lab._repr_mimebundle_()
        for words in (
            " ".join(texts(tmp_path / "x.svg")),
            metadata["image/png"]["alt"],
            data["text/plain"],
        ):
            assert ("0.892" in words) == ("optimum" in words) == revealed


def test_moving_a_slider_draws_no_picture(monkeypatch):
    explorer = pw.Explorer()
    monkeypatch.delattr(export, "render")
    explorer.input.sliders.children[0].value = 0.9
    assert explorer.report == (0.9, 0.1)
