import warnings
import xml.etree.ElementTree as ET
from functools import partial
from itertools import combinations

import numpy as np
import pytest
from matplotlib import colormaps, style
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.text import Text
from PIL import Image

import perfwidgets as pw
from perfwidgets import labs, maps, rules
from perfwidgets.widgets.charts import export, lettering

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


LONG = (
    "The incumbent wins an outright majority of the seats",
    "A coalition of the opposition parties forms",
    "Nobody can form a government before the summer",
)


def three(limits=None, outcomes=None):
    f = maps.Affine((0.5, 0.3, 0.2), 0.3)
    plots = [
        pw.SimplexPlot(rule, f, None, outcomes, title=rule.name).heatmap("score", limits=limits)
        for rule in (rules.Brier(), rules.Log(), rules.Spherical())
    ]
    return pw.Lab({}, lambda: 0, [(plot, lambda view, result: None) for plot in plots])


def saved_figure(panel, size, monkeypatch, tmp_path):
    """Return the figure that `save` writes, and the boxes of its upright words, in pixels."""
    found, write = [], Figure.savefig

    def spy(figure, *args, **options):
        write(figure, *args, **options)
        words = [x for x in figure.findobj(Text) if x.get_text().strip() and drawn(x)]
        found.extend([figure, [(x, x.get_window_extent().frozen()) for x in words]])

    def drawn(text):
        return text.get_visible() and text.get_rotation() % 90 == 0 and id(text) in seen

    seen, draw = set(), Text.draw
    monkeypatch.setattr(Text, "draw", lambda text, on: (seen.add(id(text)), draw(text, on)))
    monkeypatch.setattr(Figure, "savefig", spy)
    panel.save(tmp_path / "x.png", size, dpi=100, notes=False)
    return found


@pytest.mark.parametrize(
    ("make", "size"),
    [
        (three, (6.75, 2.9)),
        (lambda: three((-1, 1)), (6.75, 2.4)),
        (lambda: three((-1, 1)), (3.3, 4)),
        (lambda: three(outcomes=LONG), (6.75, 3.6)),
        (lambda: pw.SimplexPlot(outcomes=LONG, title=LONG[0] * 2), (3.3, 3.3)),
        (lambda: pw.Explorer(rules.Log(), maps.BankRun(), LONG[:2]), (6.75, 3)),
        (lambda: pw.Explorer(f=maps.Affine((0.25,) * 4, 0.3), outcomes=[*LONG, "x"]), (4, 3.5)),
    ],
)
def test_words_are_legible_apart_and_on_the_page(make, size, monkeypatch, tmp_path):
    figure, words = saved_figure(make(), size, monkeypatch, tmp_path)
    assert len(figure.findobj(Legend)) <= 1
    for text, box in words:
        assert text.get_fontsize() >= 6.5
        assert min(*box.min, *(figure.bbox.max - box.max)) > -1, text
    for (a, one), (b, other) in combinations(words, 2):
        assert not one.padded(-0.5).overlaps(other.padded(-0.5)), (a, b)


def test_a_size_that_the_words_cannot_fit_is_said_to_be(tmp_path):
    with pytest.warns(UserWarning, match="Give a larger size"):
        pw.BinaryPlot(rules.Log(), maps.BankRun(), outcomes=LONG[:2]).save(
            tmp_path / "x.pdf", (2, 2)
        )


def test_a_global_style_changes_nothing(plot, tmp_path):
    plot.save(tmp_path / "a.png", (4, 4), 60)
    with style.context(["dark_background", {"font.size": 40, "savefig.bbox": "tight"}]):
        plot.save(tmp_path / "b.png", (4, 4), 60)
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()


def test_three_plots_on_the_users_axes_share_a_scale():
    figure = Figure()
    axes = figure.subplots(1, 3)
    for ax, k in zip(axes, (1, 2, 3), strict=True):
        plot = pw.SimplexPlot().heatmap(lambda p, k=k: k * p[0], limits=(0, 2), cmap="viridis")
        plot.points("$5", [(0.5, 0.3, 0.2)])
        assert plot.to_matplotlib(ax, legend=False, colorbar=False) is figure
        (image,) = ax.images
        assert image.get_clim() == (0, 2)
        assert image.get_array().max() == pytest.approx(min(k, 2), abs=0.03)
        assert image.cmap(1.0) == pytest.approx(colormaps["viridis"](1.0), abs=0.01)
        assert plot.chart.color_bar.open_high == (k == 3)
        assert ax.get_legend_handles_labels()[1] == [r"\$5"]
    assert (len(figure.axes), figure.findobj(Legend)) == (3, [])


def test_two_charts_split_one_subplot_or_take_two():
    plot, figure = pw.BinaryPlot(rules.Brier(), maps.BankRun()), Figure()
    plot.to_matplotlib(figure.add_subplot())
    left, right = (ax.get_position() for ax in figure.axes)
    assert left.x1 < right.x0
    assert len(plot.to_matplotlib().axes) == 2
    with pytest.raises(pw.InputError, match="2 charts"):
        plot.to_matplotlib(Figure().subplots(1, 3))


def test_points_keep_their_values_when_zoomed():
    points = [(0.8, 0.1, 0.1), (0.1, 0.8, 0.1), (0.7, 0.2, 0.1), (0.75, 0.1, 0.15)]
    plot = pw.SimplexPlot().points("pH", points, values=[0, 5, 10, np.nan], cmap=["red", "blue"])
    assert plot.chart.marks["pH"].colors == ["#ff0000", "#800080", "#0000ff", pw.theme.GREY]
    plot.zoom((0.8, 0.1, 0.1), 0.5)
    assert plot.chart.marks["pH"].colors[:2] == ["#ff0000", "#0000ff"]
    ax, bar = plot.to_matplotlib(Figure().add_subplot()).axes
    assert (ax.collections[0].get_array()[:2].tolist(), bar.get_ylabel()) == ([0, 10], "pH")
    for options in [{"values": [1]}, {"limits": (1, 0)}, {"cmap": "virdis"}]:
        with pytest.raises(pw.InputError):
            plot.points("pH", points, **{"values": [1, 2, 3, 4], **options})
    assert len(plot.zoom().chart.marks["pH"].x) == 4


def test_mathematics_only_where_it_is_asked_for():
    names = pw.math(r"$\omega_1$ or \$5"), "$x_1$"
    plot = pw.BinaryPlot(rules.Brier(), maps.BankRun(), outcomes=names)
    assert plot.map_chart.x.widget.label == "report p₁ (ω₁ or $5)"
    assert plot.to_matplotlib().axes[0].get_xlabel() == r"report p₁ ($\omega_1$ or \$5)"
    for make in (partial(pw.Exercise.number, answer=1), partial(pw.Lab, {}, lambda: 0, [])):
        asked, plain = make(pw.math("<b> $p_1^2$")), make("<b> $p_1^2$")
        for page in (asked.as_html(), asked.children[1].value):
            assert "&lt;b&gt; <math" in page
        assert asked._repr_mimebundle_()["text/plain"].startswith("<b> p₁²")
        assert "<math" not in plain.as_html() + plain.children[1].value
    for bad in ("$5", "$x^$"):
        with pytest.raises(pw.InputError):
            pw.math(bad)


def test_a_letter_that_the_usual_font_lacks(tmp_path, caplog):
    """matplotlib's own STIX fonts have the first. Few machines have a font for Tangut."""
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        pw.SimplexPlot(outcomes=("ᶁ", "b", "c")).save(tmp_path / "x.pdf")
        plot = pw.SimplexPlot(outcomes=("𓀀𒀀𗀀", "𗀀", "c"))
        assert "image/png" in plot._repr_mimebundle_()[0]
    if lettering._font_with("𗀀") is None:
        with pytest.warns(UserWarning, match="No installed font has") as said:
            plot.save(tmp_path / "x.png")
        assert len(said) == 1
    assert not caplog.records
