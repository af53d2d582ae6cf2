"""One look everywhere: each role has its own colour and its own shape.

The colours follow Okabe and Ito's colour-blind-safe set, and read on light and dark pages.
"""

from dataclasses import dataclass

INK = "var(--jp-ui-font-color1, #222222)"
"""The page's text colour, whichever theme is on."""
DARK = "#23233a"
"""For lines drawn over a heat map, which looks the same in every theme."""
GREY = "#8b8b94"
BLUE, RED, GREEN, PINK, GOLD, SKY = "#2485cf", "#d55e00", "#009e73", "#cc79a7", "#e6a800", "#56b4e9"
SERIES = (BLUE, RED, GREEN, PINK, GOLD, SKY, GREY)
HEAT = ("#55558f", "#7f80b5", "#aeabd2", "#ddd3e3", "#fff7e0")
"""From low to high, muted so that the marks stand out."""


@dataclass(frozen=True)
class Look:
    """How a point is drawn. `marker` is a bqplot marker name and `size` an area in pixels."""

    color: str = BLUE
    marker: str = "circle"
    size: int = 50
    stroke: str | None = DARK
    opacity: float = 1.0


DOT = Look()
REPORT = Look(RED, "circle", 130, "#ffffff")
BELIEF = Look(BLUE, "square", 75, "#ffffff")
OPTIMUM = Look("#ffd23f", "diamond", 200)
FIXED = STABLE = Look(GREEN, "triangle-up", 100)
UNSTABLE = Look("#ffffff", "triangle-down", 90, GREEN)

CSS = """
.pw { min-width: 0; max-width: 100%; overflow: visible; color: var(--jp-ui-font-color1); }
.pw .widget-box { overflow: visible; }
.pw .widget-html, .pw .widget-htmlmath { min-width: 0; margin: 0; height: auto; }
.pw .widget-html-content, .pw .widget-htmlmath-content { line-height: 1.45; min-width: 0; }
.pw .widget-htmlmath-content { overflow: auto hidden; padding: 2px 4px; }
.pw .widget-slider, .pw .widget-dropdown, .pw .widget-text, .pw .widget-checkbox {
  width: auto; min-width: 0; height: auto; min-height: 28px; }
.pw .widget-dropdown > select { height: 28px; }
.pw .widget-slider { align-items: center; }
.pw .widget-label { width: 6.4em; white-space: normal; line-height: 1.15; align-self: center;
  height: auto; margin-right: 6px; flex: none;
  overflow-wrap: anywhere; }
.pw .widget-readout { min-width: 3.4em; max-width: 5em; overflow: visible;
  font-variant-numeric: tabular-nums; }
.pw .widget-slider .slider-container { min-width: 24px; flex: 1 1 60px; margin: 0 9px; }
.pw .noUi-handle:focus-visible { outline: 2px solid var(--jp-brand-color1); outline-offset: 2px; }
.pw .widget-button, .pw .widget-upload { width: auto; padding: 0 14px; border-radius: 4px; }
.pw .widget-play { width: 64px; flex: none; }
.pw .widget-play .jupyter-button { width: 30px; padding: 0; }
.pw .widget-radio { width: auto; height: auto; }
.pw .widget-radio-box { margin: 0; }
.pw .widget-radio-box label { height: auto; line-height: 1.4; white-space: normal;
  padding: 3px 0 3px 24px; position: relative; }
.pw .widget-radio-box input { position: absolute; left: 0; top: 5px; height: auto; margin: 0; }
.pw-panel { border: 1px solid var(--jp-border-color2); border-radius: 8px; padding: 10px 12px;
  gap: 8px; box-sizing: border-box; }
.pw .pw-row { flex-flow: row wrap; gap: 6px 18px; align-items: flex-start; }
.pw .pw-controls > * { flex: 1 1 250px; max-width: 440px; }
.pw .pw-views > * { flex: 1 1 320px; max-width: 580px; }
.pw .pw-views > .pw-wide { flex-basis: 100%; max-width: 100%; }
.pw .pw-buttons { flex-flow: row wrap; gap: 4px; align-items: center; }
.pw .pw-views > .pw-ternary { flex-grow: 3; max-width: 560px; }
.pw .pw-views > .pw-ternary + :not(.pw-ternary, .pw-wide) { flex-basis: 365px; }
.pw-chart { max-width: 580px; width: 100%; }
.pw-chart.pw-wide { max-width: 100%; }
.pw .bqplot.figure { width: 100%; height: 290px; margin: 0; min-width: 0; flex: none; }
.pw-small .bqplot.figure { height: 130px; }
.pw-medium .bqplot.figure { height: 200px; }
.pw-triangle .bqplot.figure { height: auto; aspect-ratio: 1.1; }
.pw .bqplot > svg .axis text.axislabel { font: 12.5px var(--jp-ui-font-family);
  fill: var(--jp-ui-font-color1); }
.pw .bqplot > svg .axis .tick text { font: 11px var(--jp-ui-font-family);
  fill: var(--jp-ui-font-color2); }
.pw .bqplot > svg .axis .tick line { stroke: #8b8b94; opacity: 0.3; }
.pw .bqplot > svg .axis path.domain { stroke: none; }
.pw .bqplot > svg .plotarea_background { fill: transparent; }
.pw .bqplot .line[style*="dasharray: 2"] { stroke-dasharray: 2 4 !important; }
.pw .bqplot .line[style*="dasharray: 10"] { stroke-dasharray: 7 5 !important; }
.pw-title, .pw-question { font-weight: 600; }
.pw-question { font-size: 14px; }
.pw-legend { display: flex; flex-wrap: wrap; gap: 0 14px; font-size: 12px; }
.pw-legend svg { vertical-align: -3px; margin-right: 3px; }
.pw-note { color: var(--jp-ui-font-color2); font-size: 12.5px; margin-top: 3px; }
.pw-bar { margin: 0 26px 2px; font-size: 11px; }
.pw-ramp { height: 9px; border-radius: 2px; }
.pw-ticks { position: relative; height: 16px; }
.pw-ticks > span { position: absolute; transform: translateX(-50%); white-space: nowrap; }
.pw-message { border-left: 4px solid; padding: 4px 10px; margin: 4px 0; background: #8b8b9418; }
.pw-error { border-color: #d55e00; } .pw-right { border-color: #009e73; }
.pw-hint { border-color: #2485cf; }
.pw-scroll { max-height: 330px; overflow: auto; }
.pw-table { font-size: 12.5px; border-collapse: collapse; width: 100%;
  font-variant-numeric: tabular-nums; }
.pw-table td, .pw-table th { padding: 3px 6px; border-bottom: 1px solid var(--jp-border-color2);
  text-align: right; }
.pw-table td + td { white-space: nowrap; }
.pw-table td:first-child, .pw-table th:first-child { text-align: left; }
.pw a { color: var(--jp-content-link-color); text-decoration: underline; }
.pw-code { white-space: pre-wrap; user-select: all; padding: 6px 10px; background: #8b8b9418; }
.pw .pw-matrix .widget-slider { flex-wrap: wrap; justify-content: center; min-height: 0; }
.pw .pw-matrix .widget-readout { height: 20px; line-height: 10px; margin-top: -3px; }
.pw .pw-matrix .slider-container { margin: 0 10px; flex: 1 1 calc(100% - 20px); height: 22px; }
.pw-matrix .pw-note { text-align: center; }
"""
