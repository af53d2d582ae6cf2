{
  const zoom = () => Math.min(innerWidth / 1000, innerHeight / 610);
  const fit = () => document.documentElement.style.setProperty("--zoom", zoom());
  fit();
  addEventListener("resize", fit);
  // bqplot measures its box after the zoom, and would then be zoomed a second time.
  HTMLDivElement.prototype.getBoundingClientRect = function () {
    const box = Element.prototype.getBoundingClientRect.call(this);
    if (!this.classList.contains("bqplot")) return box;
    return new DOMRect(box.x, box.y, this.clientWidth, this.clientHeight);
  };
  // Firefox leaves the zoom out of the matrix that finds the pointer in a plot.
  const unzoomed = SVGGraphicsElement.prototype.getScreenCTM;
  SVGGraphicsElement.prototype.getScreenCTM = function () {
    const [svg, own] = [this.ownerSVGElement ?? this, unzoomed.call(this)];
    if (!own || !svg.closest(".bqplot")) return own;
    const { x, y } = svg.getBoundingClientRect();
    const within = unzoomed.call(svg).inverse().multiply(own);
    return svg.createSVGMatrix().translate(x, y).scale(zoom()).multiply(within);
  };
  // A presenter's clicker sends these keys, which a slider or a menu would take for itself.
  addEventListener("keydown", (event) => {
    const way = { PageDown: 1, PageUp: -1 }[event.key];
    if (!way) return;
    event.preventDefault();
    event.stopPropagation();
    document.activeElement.blur();
    scrollBy(0, way * innerHeight);
  }, true);
}
