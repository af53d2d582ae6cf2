// Loads each panel as it nears the screen, and keeps the learner's work in the browser. Until then,
// and if anything here fails, the panel is a picture.
(() => {
  const site = `perfwidgets ${location.pathname.replace(/[^/]*$/, "")}`;
  const stored = (key) => {
    try {
      return JSON.parse(localStorage[`${site} ${key}`]);
    } catch {
      return {};
    }
  };
  const count = () => {
    for (const line of document.querySelectorAll("[data-asks]")) {
      const keys = JSON.parse(line.dataset.asks);
      line.textContent = `${keys.filter((key) => stored(key).done).length} of ${keys.length} answered`;
    }
  };
  // Stops are numbered afresh in each recording, so of an older one only "done" still holds.
  const keeper = ({ key, version }) => ({
    read: () => (stored(key).version == version ? stored(key) : { done: !!stored(key).done }),
    write(now) {
      const done = now.done || stored(key).done; // perhaps in another tab
      try {
        if (key) localStorage[`${site} ${key}`] = JSON.stringify({ ...now, done, version });
      } catch {} // a private window may have no storage, and can still play
      count();
    },
  });
  const script = (src) =>
    new Promise((onload, onerror) =>
      document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror })));
  const recordings = (window.perfwidgetsRecordings ??= {});
  const play = async (place) => {
    const { src, version } = place.dataset;
    await Promise.all([ready, version in recordings || script(`${src}?${version}`)]);
    await perfwidgetsPlay(place, recordings[version], keeper(place.dataset));
  };
  const places = document.querySelectorAll(".pw-place");
  const { player } = document.currentScript.dataset;
  const ready = !player || !places.length || script(player);
  const near = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      near.unobserve(target);
      play(target).catch((error) => console.warn("A panel stays a picture.", error));
    }
  }, { rootMargin: "900px" });
  places.forEach((place) => near.observe(place));
  count();
  addEventListener("pageshow", count); // the Back button may bring a page back as it was left
})();
