// Plays a recording. Whatever the user does, it goes to the recorded setting that is nearest.
// A dial is a control, and a setting is one stop of each dial. Each setting has a frame for every
// phase: before a guess is locked in or an answer is checked, just after, and for a guess, once the
// controls have moved on. recorder.py describes the rest of the data.

// Return the number that was typed, or NaN. With a % sign it is divided by `hundred`.
function plainNumber(text, hundred = 100) {
  const plain = /^([-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?) ?(%?)$/i;
  const [, digits, percent] = plain.exec(text.trim().replace("−", "-")) ?? [];
  if (!digits || /^[-+]?[1-9]\d{0,2},\d{3}$/.test(digits)) return NaN; // 1,500 has two readings
  return digits.replace(",", ".") / (percent ? hundred : 1);
}

// Return the place of the least row. Later columns break ties.
function lowest(rows) {
  const order = (a, b) => a.map((x, k) => x - b[k]).find((gap) => Math.abs(gap) > 1e-9) ?? 0;
  return rows.reduce((best, row, k) => (order(row, rows[best]) < 0 ? k : best), 0);
}

class Player {
  // `keep` reads and writes what the browser remembers of this panel. `say` shows a remark.
  constructor(data, keep, say) {
    Object.assign(this, data, { keep, say });
    this.stage = new Stage(data.models, (id, message) => this.hear(id, message));
    this.now = { hints: 0, done: false };
    this.reset();
    Object.assign(this.now, keep.read());
    this.dragged = null; // the mark that the pointer holds
    this.touched = []; // traits that the user has changed, which must be put right
    this.drawing = 0;
    this.draw();
  }

  reset() {
    const stops = this.dials.map(() => 0);
    Object.assign(this.now, { stops, guess: null, checked: false, typed: "" });
    this.visited = this.dials.map(() => []);
    this.clock = 0;
  }

  setting(stops = this.now.stops) {
    return stops.reduce((index, stop, k) => index * this.dials[k].values.length + stop, 0);
  }

  frame(stops) {
    const { guess, checked } = this.now;
    const setting = this.setting(stops);
    const phase = guess === null ? +checked : guess == setting ? 1 : 2;
    return setting * this.phases + Math.min(phase, this.phases - 1);
  }

  // Return whether the typed number is right, and the words for it.
  verdict() {
    const { edges, verdicts, empty, unread } = this.ranges;
    const x = plainNumber(this.now.typed);
    if (!Number.isFinite(x)) return [false, this.now.typed.trim() ? unread : empty];
    return verdicts[edges.filter((edge) => edge < x).length];
  }

  // Yield a model, a trait and its value, for all that can vary. Later ones overrule earlier.
  *traits() {
    const { stops, guess, hints, done, typed, checked } = this.now;
    const { parts } = this;
    const frame = this.frame();
    for (const [id, key] of this.touched) yield [id, key, this.models[id][key]];
    for (const { model, key, values, at } of this.slots) yield [model, key, values[at[frame]]];
    for (const [k, { buttons }] of this.dials.entries())
      for (const id in buttons) yield [+id, "disabled", buttons[id][stops[k]] === null];
    if (guess !== null && guess != this.setting()) yield [parts.reply, "value", this.notes[guess]];
    if (this.hints) {
      yield [parts.hints, "value", this.hints[hints]];
      yield [parts.hint, "disabled", hints + 1 == this.hints.length];
      yield [parts.standing, "value", done ? this.solved : ""];
    }
    if (this.ranges) {
      yield [parts.box, "value", typed];
      yield [parts.feedback, "value", checked ? this.verdict()[1] : ""];
    }
  }

  async draw() {
    const wanted = new Map();
    for (const [id, key, value] of this.traits()) wanted.set(id, { ...wanted.get(id), [key]: value });
    wanted.delete(this.dragged);
    const updates = [...wanted].map(([id, traits]) => {
      const due = Object.entries(traits).filter(([key, value]) =>
        this.models[id][key] !== value || this.touched.some((x) => x[0] == id && x[1] == key));
      return due.length && this.stage.update(id, Object.fromEntries(due));
    });
    this.touched = this.touched.filter(([id]) => id == this.dragged);
    this.now.stops.forEach((stop, k) => (this.visited[k][stop] = ++this.clock));
    this.drawing++;
    await Promise.allSettled(updates);
    this.drawing--;
  }

  go(k, stop) {
    const { values } = this.dials[k];
    if (values[stop] != values[this.now.stops[k]]) this.now.checked = false;
    this.now.stops[k] = stop;
  }

  // Go to the stop that is least `off`. Of equals, take one that keeps the control's value, or else
  // that disturbs the parts that `matter` least, and then the one that was seen last.
  goToNearest(k, off, matter = () => true) {
    const { values, shows, drawn } = this.dials[k];
    const here = this.now.stops[k];
    const parts = Object.keys(shows).filter(matter).map((id) => shows[id]);
    const numbers = (stop) => [...parts.flatMap((x) => x[stop]), ...drawn[stop]];
    const present = numbers(here);
    const gap = (a, b) => (a == null || b == null ? 0 : Math.abs(a - b));
    const disturbs = (stop) => numbers(stop).reduce((sum, x, i) => sum + gap(x, present[i]), 0);
    const rank = (value, stop) =>
      [off(stop), +(value != values[here]), disturbs(stop), -(this.visited[k][stop] ?? 0)];
    this.go(k, lowest(values.map(rank)));
  }

  // A slider, a box, a menu or a switch has been given a value. A range's is two numbers.
  set(id, value) {
    const k = this.dials.findIndex(({ shows }) => id in shows);
    if (k < 0) return;
    const { shows, label, needsButton } = this.dials[k];
    const numbers = shows[id];
    const inPercent = /%/.test(label) && numbers.some((x) => x > 1);
    const x = typeof value == "string" ? plainNumber(value, inPercent ? 1 : 100) : value;
    if (Number.isNaN(x))
      return this.object(`${value.trim() || "An empty box"} was not read. Type one plain number.`);
    const along = (x) => [x].flat().map("base" in this.models[id] ? Math.log : Number);
    const gaps = (stop) => along(numbers[stop]).map((y, i) => y - along(x)[i]);
    const distance = (stop) => (numbers[stop] === null ? Infinity : Math.hypot(...gaps(stop)));
    const here = gaps(this.now.stops[k]);
    // An arrow key, or a tick of the play button, goes on to the next stop however far that is.
    const onwards = /^(Arrow|Page)/.test(acting?.key) || "playing" in this.models[id];
    const behind = (stop) => onwards && gaps(stop).every((gap, i) => (gap - here[i]) * here[i] >= 0);
    // A menu may give the sliders below it another meaning. So they need not stay where they are
    // when it moves, and it must stay where it is when they do.
    const isMenu = (part) => "index" in this.models[part];
    if (isMenu(id) && !numbers.includes(x)) return this.object("That entry needs Python.");
    const menus = isMenu(id) ? [] : Object.keys(shows).filter(isMenu).map((menu) => shows[menu]);
    const barred = (stop) => needsButton[stop] || menus.some((x) => x[stop] !== x[this.now.stops[k]]);
    const off = (stop) => (barred(stop) ? Infinity : distance(stop) + 1e9 * behind(stop));
    if (here.some(Boolean)) this.goToNearest(k, off, (part) => isMenu(part) || !isMenu(id));
    const typed = !onwards && acting?.target.matches?.("input, [contenteditable]");
    if (typed && distance(this.now.stops[k]) > 1e-9 * Math.hypot(...along(x)))
      this.object(`${value.trim?.() ?? "That"} is not one of the recorded values, so the nearest is shown.`);
  }

  // Say that an entry was not taken as it was made.
  object(remark) {
    Object.assign(this, { remark, objecting: true });
  }

  // A mark has been dragged, or its chart clicked.
  point({ model, dial, axes }, place) {
    const recorded = (axis, stop) => {
      const slot = this.slots.find((x) => x.model == model && x.key == axis);
      const frame = this.frame(this.now.stops.map((x, k) => (k == dial ? stop : x)));
      const { value, dtype } = slot ? slot.values[slot.at[frame]] : this.models[model][axis];
      return [...new (dtype == "float32" ? Float32Array : Float64Array)(decoded(value.$bytes).buffer)];
    };
    const here = this.now.stops[dial];
    const parts = Object.values(this.dials[dial].shows);
    const sameForm = (stop) => parts.every((x) => (x[stop] === null) == (x[here] === null));
    const gaps = (stop) =>
      axes.flatMap((axis) => recorded(axis, stop).map((x, i) => x - place[axis][i]));
    this.goToNearest(dial, (stop) => {
      const off = sameForm(stop) && gaps(stop).length ? Math.hypot(...gaps(stop)) : NaN;
      return Number.isNaN(off) ? Infinity : off;
    });
  }

  press(id) {
    const { now, parts } = this;
    if (id == parts.reset) {
      this.reset();
      this.models.forEach((x, k) => "playing" in x && this.stage.update(k, { playing: false }));
    } else if (id == parts.lock && this.notes[this.setting()] !== null) {
      Object.assign(now, { guess: this.setting(), done: true });
    } else if (id == parts.check || id == parts.box) {
      now.checked = true;
      now.done ||= this.ranges ? this.verdict()[0] : this.notes[this.setting()];
    } else if (id == parts.hint) {
      now.hints = Math.min(now.hints + 1, this.hints.length - 1);
    }
    const k = this.dials.findIndex(({ buttons }) => id in buttons);
    if (k >= 0) this.go(k, this.dials[k].buttons[id][now.stops[k]] ?? now.stops[k]);
  }

  // A widget has changed its own state. Sliders also do that when they round what they are sent.
  changed(id, state, handles) {
    if (this.drawing || !(acting || "playing" in this.models[id])) return false;
    const keys = (handles.length ? ["x", "y"] : ["value", "index"]).filter((key) => key in state);
    if (!keys.length) return false;
    this.touched.push(...keys.map((key) => [id, key]));
    for (const handle of handles) this.point(handle, this.stage.traitsOf(id));
    if (id == this.parts.box) {
      this.now.typed = state.value;
      this.press(id);
    } else this.set(id, state[keys[0]]);
    return true;
  }

  // Take a message that would have gone to the kernel.
  hear(id, { method, state, content }) {
    const handles = this.handles.filter(({ model, clicks }) => id === model || id === clicks);
    const { remark, objecting } = this;
    const letBe = () => void Object.assign(this, { remark, objecting });
    Object.assign(this, { remark: "", objecting: false });
    if (method == "update") {
      if (!this.changed(id, state, handles)) return letBe();
    } else if (objecting && (id == this.parts.lock || id == this.parts.check)) {
      // A box is read on leaving it, which may have been by this very click.
      this.remark = `${remark} Press the button again to go on with what is shown.`;
    } else if (content.event == "click") this.press(id);
    else if (content.event == "drag_start") this.dragged = id;
    else if (content.event == "drag_end") this.dragged = null;
    else if (content.event == "element_click" && id === handles[0]?.clicks) {
      const place = { x: [content.data.click_x], y: [content.data.click_y] };
      for (const handle of handles) this.point(handle, place);
    } else return letBe();
    this.keep.write(this.now);
    this.say(this.remark);
    this.draw();
  }
}

// The user's event that is being handled, if any.
let acting = null;
const ACTS = `keydown change focusout click pointerdown pointermove pointerup mousedown mousemove
  mouseup touchstart touchmove touchend`;
for (const kind of ACTS.split(/\s+/))
  addEventListener(kind, (event) => {
    acting = event;
    setTimeout(() => acting == event && (acting = null));
  }, true);

// Put a recording in place of the picture that stands for it.
window.perfwidgetsPlay = async (place, packed, keep) => {
  const stream = new Blob([decoded(packed)]).stream().pipeThrough(new DecompressionStream("gzip"));
  const say = (remark) => (place.querySelector(".pw-remark").textContent = remark);
  const player = new Player(await new Response(stream).json(), keep, say);
  await player.stage.show(player.root, place.querySelector(".pw-recorded"));
  place.player = player;
  place.classList.add("pw-playing");
};
modules["@jupyter-widgets/base"].load_ipython_extension(); // which adds the widgets' style sheets
