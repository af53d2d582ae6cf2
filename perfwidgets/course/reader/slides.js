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
  // A presenter's clicker sends Page Down and Page Up, which a slider or a menu would take for
  // itself. The arrows are left to a control that has the focus.
  addEventListener("keydown", (event) => {
    const free = !event.target.closest("input, select, .noUi-handle") && !event.altKey && !event.metaKey;
    const way = { PageDown: 1, PageUp: -1, ...(free && { ArrowRight: 1, ArrowLeft: -1 }) }[event.key];
    if (!way) return;
    event.preventDefault();
    event.stopPropagation();
    scrollBy(0, way * innerHeight);
    focusSlide();
  }, true);
  // However a slide was reached, Tab goes on from there, and not from a slide that has gone by.
  const focusSlide = () => {
    const slide = document.elementFromPoint(innerWidth / 2, innerHeight / 2)?.closest(".slide");
    if (slide && !slide.contains(document.activeElement)) slide.focus({ preventScroll: true });
  };
  addEventListener("scrollend", focusSlide);
}
