// Zooms the map, and turns taps into requests. Panning by touch is the browser's own scrolling.
// Other scripts hear "map:stroke" (see map-paint.js) and may call `show` on the .map element.
(() => {
  if (window.mapsAreLive) return;
  window.mapsAreLive = true;

  // As in events/land/drawing/shapes.py.
  const ACROSS = 60, DOWN = 70;
  const CLOSEST = 1.8, LEGIBLE = 0.68, DISTANT = 0.36, SLOP = 6;
  const centre = ([column, row]) => [column * ACROSS, row * DOWN + (column % 2 ? 0 : DOWN / 2)];

  function enliven(map) {
    const view = map.querySelector(".map-view"), sheet = map.querySelector(".map-sheet");
    const trail = map.querySelector(".map-trail"), status = map.querySelector(".map-status");
    const overlay = () => map.querySelector(".map-overlay");
    const box = trail.viewBox.baseVal, columns = +map.dataset.columns, rows = +map.dataset.rows;
    const memory = `map ${map.dataset.memory} ${columns} ${rows}`, preview = "whole" in map.dataset;
    let scale = 1, gesture = null, drag = null, latest = 0;

    const whole = () => Math.min(view.clientWidth / box.width, view.clientHeight / box.height);
    const limited = (wanted) => Math.max(whole(), Math.min(CLOSEST, wanted));

    function middle() {
      const { left, top, width, height } = view.getBoundingClientRect();
      return [left + width / 2, top + height / 2];
    }

    function onSheet([x, y]) {
      const { left, top } = sheet.getBoundingClientRect();
      return [box.x + (x - left) / scale, box.y + (y - top) / scale];
    }

    function hexAt(point) {
      const [x, y] = onSheet(point), near = Math.floor(x / ACROSS);
      const gap = (hex) => Math.hypot(centre(hex)[0] - x, centre(hex)[1] - y);
      const [hex] = [near, near + 1]
        .map((column) => [column, Math.round(y / DOWN - (column % 2 ? 0 : 0.5))])
        .sort((one, other) => gap(one) - gap(other));
      return hex[0] >= 1 && hex[0] <= columns && hex[1] >= 1 && hex[1] <= rows ? hex : null;
    }

    // Sets the scale, and scrolls a spot on the sheet to a point on the screen.
    function place(wanted, spot, point = middle()) {
      scale = limited(wanted);
      sheet.style.width = `${box.width * scale}px`;
      sheet.classList.toggle("distant", scale < DISTANT);
      const now = onSheet(point);
      view.scrollBy((spot[0] - now[0]) * scale, (spot[1] - now[1]) * scale);
      remember();
    }

    function remember() {
      if (gesture || preview || !map.isConnected) return;
      try {
        sessionStorage.setItem(memory, JSON.stringify([scale, onSheet(middle()), view.clientWidth]));
      } catch {
        // Without storage, the map opens afresh each time.
      }
    }

    function recall() {
      try {
        const kept = JSON.parse(sessionStorage.getItem(memory));
        return kept[2] === view.clientWidth ? kept : null;
      } catch {
        return null;
      }
    }

    function fitWindow() {
      view.style.height = `${(view.clientWidth * box.height) / box.width * (view.clientWidth < 500 && !preview ? 1.3 : 1)}px`;
    }

    // A hex that was just tapped stays under the finger. Any other is brought clear of the window's edge.
    function revealSelection(tapped) {
      const selected = overlay().dataset.selected;
      if (!selected) return;
      const spot = centre(selected.split(",").map(Number)), [x, y] = onSheet(middle());
      const across = view.clientWidth / 2 - Math.abs(spot[0] - x) * scale, down = view.clientHeight / 2 - Math.abs(spot[1] - y) * scale;
      if (!tapped && Math.min(across, down) < DOWN * scale) place(scale, spot);
    }

    // While fingers or the wheel are moving, the sheet is only stretched. It is drawn afresh when they stop.
    function stretch(factor, point) {
      if (!gesture) {
        const { left, top } = sheet.getBoundingClientRect();
        gesture = { spot: onSheet(point), left, top, scale };
      }
      Object.assign(gesture, { point, scale: limited(gesture.scale * factor) });
      const x = point[0] - gesture.left - (gesture.spot[0] - box.x) * gesture.scale;
      const y = point[1] - gesture.top - (gesture.spot[1] - box.y) * gesture.scale;
      gesture.scrolled ??= [view.scrollLeft, view.scrollTop];
      // Shrinking the sheet can scroll it, which the stretch makes up for.
      const [slipX, slipY] = [view.scrollLeft - gesture.scrolled[0], view.scrollTop - gesture.scrolled[1]];
      sheet.style.transform = `translate(${x + slipX}px, ${y + slipY}px) scale(${gesture.scale / scale})`;
    }

    function settle() {
      if (!gesture) return;
      const ended = gesture;
      gesture = null;
      sheet.style.transform = "";
      place(ended.scale, ended.spot, ended.point);
    }

    function mark(hex, kind) {
      const use = document.createElementNS(trail.namespaceURI, "use"), [x, y] = centre(hex);
      for (const [name, value] of Object.entries({ href: "#m-hex", x, y, class: kind })) use.setAttribute(name, value);
      return trail.appendChild(use);
    }

    function say(words, bad = false) {
      status.textContent = words;
      status.classList.toggle("bad", bad);
    }

    // Takes what has changed from a fresh copy of the page. False if that page has no such map.
    function show(html, url) {
      const parts = ["#map-panel", "#map-key", ".dock"];
      const page = new DOMParser().parseFromString(html, "text/html");
      if (page.querySelector(".map-overlay")?.getAttribute("viewBox") !== overlay().getAttribute("viewBox")) return false;
      const version = (within) => within.querySelector(".map-land").dataset.version;
      const layers = version(page) === version(map) ? [".map-overlay"] : [".map-land", ".map-overlay"];
      const listing = document.querySelector(".map-list")?.open, focused = document.activeElement;
      for (const charge of page.querySelectorAll("[id^=m-charge-]")) {
        if (!document.getElementById(charge.id)) map.querySelector("defs").append(charge);
      }
      for (const part of [...layers, ...parts]) {
        const fresh = page.querySelector(part), stale = document.querySelector(part);
        if (!fresh || !stale) continue;
        stale.replaceWith(fresh);
        if (parts.includes(part)) window.htmx?.process(fresh);
      }
      document.querySelector(".messages")?.remove();
      const refusal = page.querySelector(".messages :is(.bad, .warn)");
      say((refusal ?? page.querySelector(".map-status")).textContent, Boolean(refusal));
      if (listing) document.querySelector(".map-list").open = true;
      if (!focused.isConnected) view.focus();
      history.replaceState(history.state, "", url);
      revealSelection(trail.querySelector(".pending"));
      return true;
    }

    async function visit(url, pending) {
      const turn = ++latest;
      try {
        const response = await fetch(url, { signal: AbortSignal.timeout(15000) }), html = await response.text();
        if (turn === latest && !(response.ok && show(html, response.url))) location.assign(url);
      } catch {
        say("No answer from the server. Tap again to retry.", true);
      }
      pending?.remove();
    }

    function tap(event) {
      // A banner on a settlement leans into the next hex, and a tap on it means the banner.
      const flag = document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-at]");
      const hex = flag ? flag.dataset.at.split(",").map(Number) : hexAt([event.clientX, event.clientY]);
      if (hex && overlay().dataset.tap) visit(overlay().dataset.tap + hex, mark(hex, "pending"));
    }

    // Takes in every hex on the way, however fast the pointer went.
    function paintTo(point) {
      const from = drag.last, steps = Math.ceil(Math.hypot(point[0] - from[0], point[1] - from[1]) / scale / 8) || 1;
      for (let step = 1; step <= steps; step++) {
        const hex = hexAt(from.map((start, axis) => start + ((point[axis] - start) * step) / steps));
        if (!hex || String(hex) === drag.hexes.at(-1)) continue;
        drag.hexes.push(String(hex));
        drag.marks.push(mark(hex, "painted"));
      }
    }

    function dropDrag() {
      drag?.marks.forEach((use) => use.remove());
      drag = null;
    }

    view.addEventListener("pointerdown", (event) => {
      if (!event.isPrimary) return dropDrag();
      if (event.button > 1) return;
      const point = [event.clientX, event.clientY], painting = map.classList.contains("painting") && !event.button;
      drag = { start: point, last: point, painting, hexes: [], marks: [] };
      view.setPointerCapture(event.pointerId);
      if (painting) paintTo(point);
    });

    view.addEventListener("pointermove", (event) => {
      const point = [event.clientX, event.clientY];
      if (!drag) {
        trail.querySelector(".pointed")?.remove();
        const hex = event.pointerType === "mouse" && !gesture && overlay().dataset.tap && hexAt(point);
        if (hex) mark(hex, "pointed");
        return;
      }
      drag.moved ||= Math.hypot(point[0] - drag.start[0], point[1] - drag.start[1]) > SLOP;
      if (drag.painting) paintTo(point);
      else if (event.pointerType === "mouse") view.scrollBy(drag.last[0] - point[0], drag.last[1] - point[1]);
      drag.last = point;
    });

    view.addEventListener("pointerup", (event) => {
      const ended = drag;
      drag = null;
      if (ended?.hexes.length) map.dispatchEvent(new CustomEvent("map:stroke", { bubbles: true, detail: ended }));
      else if (ended && !ended.moved && !ended.painting && !event.button) tap(event);
    });
    view.addEventListener("pointercancel", dropDrag);
    view.addEventListener("pointerleave", () => trail.querySelector(".pointed")?.remove());

    let span = 0, resting;
    function pinch(event) {
      if (event.touches.length !== 2) {
        span = 0;
        return settle();
      }
      if (event.cancelable) event.preventDefault();
      const [one, other] = event.touches, apart = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
      stretch(span ? apart / span : 1, [(one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2]);
      span = apart;
    }
    for (const name of ["touchstart", "touchmove", "touchend", "touchcancel"]) view.addEventListener(name, pinch, { passive: false });

    view.addEventListener("wheel", (event) => {
      // Once the whole map shows, the wheel goes back to scrolling the page.
      const spent = !gesture && event.deltaY > 0 && scale <= whole() * 1.001 && !event.ctrlKey;
      if (spent || Math.abs(event.deltaX) > Math.abs(event.deltaY)) return;
      event.preventDefault();
      const turned = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
      stretch(Math.exp(-Math.max(-200, Math.min(200, turned)) / 500), [event.clientX, event.clientY]);
      clearTimeout(resting);
      resting = setTimeout(settle, 120);
    }, { passive: false });

    const zoom = (how) => place(scale * { in: 1.5, out: 1 / 1.5, fit: 0 }[how], onSheet(middle()));
    map.querySelector(".map-zoom").addEventListener("click", (event) => {
      const button = event.target.closest("[data-zoom]");
      if (button) zoom(button.dataset.zoom);
    });
    view.addEventListener("keydown", (event) => {
      const how = { "+": "in", "=": "in", "-": "out", 0: "fit" }[event.key];
      if (how && !event.ctrlKey && !event.metaKey) zoom(how);
    });
    view.addEventListener("scroll", remember, { passive: true });

    Object.assign(map, { show, say, visit });
    map.classList.add("live");
    map.querySelector(".map-zoom").hidden = false;
    sheet.style.setProperty("--shape", box.width / box.height);
    fitWindow();
    const opening = whole() >= 0.45 || preview ? 0 : Math.max(LEGIBLE, view.clientWidth / box.width);
    const [keptScale, keptSpot] = (!preview && recall()) || [opening, overlay().dataset.focus.split(" ").map(Number)];
    place(keptScale, keptSpot);
    revealSelection();

    let width = view.clientWidth;
    new ResizeObserver(() => {
      if (view.clientWidth === width || !view.clientWidth || matchMedia("print").matches) return;
      width = view.clientWidth;
      fitWindow();
      place(scale, onSheet(middle()));
    }).observe(view);
  }

  function follow(event, url) {
    const map = document.querySelector(".map.live");
    if (!map || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    map.visit(url);
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-map-link]");
    if (link) follow(event, link.href);
  });
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (form.matches("[data-map-link]")) follow(event, `${form.action.split("?")[0]}?${new URLSearchParams(new FormData(form))}`);
  });

  const enlivenAll = () => document.querySelectorAll(".map:not(.live)").forEach(enliven);
  document.addEventListener("htmx:afterSwap", enlivenAll);
  enlivenAll();
})();
