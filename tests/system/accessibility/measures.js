// Runs in the page, beside axe. Each measure gives a list of faults, in words.
window.measures = (() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const opening = (element) => element.outerHTML.replace(/\s+/g, " ").slice(0, 130);
  const first = (what, found) => (found.length ? [`${what}, ${found.length} times: ${found[0]}`] : []);

  async function violations(options) {
    document.getAnimations().forEach((each) => each.finish()); // colours may be on their way from the other scheme
    const { violations } = await axe.run(document, { resultTypes: ["violations"], selectors: false, ...options });
    return violations.flatMap(({ id, impact, nodes }) =>
      first(`${id} (${impact})`, nodes.map((node) => `${node.html.slice(0, 130)} ${node.failureSummary}`.replace(/\s+/g, " "))));
  }

  function sideways() {
    const { scrollWidth, clientWidth } = document.documentElement;
    if (scrollWidth <= clientWidth) return [];
    const clipped = (each) => each && (getComputedStyle(each).overflowX !== "visible" || clipped(each.parentElement));
    const right = (each) => Math.max(each.getBoundingClientRect().right, each.getBoundingClientRect().left + each.scrollWidth);
    const over = all("body *").filter((each) => right(each) > clientWidth + 1 && !clipped(each));
    const culprit = over.find((each) => !over.some((inner) => inner !== each && each.contains(inner))) ?? document.body;
    return [`scrolls sideways to ${scrollWidth} px: ${opening(culprit)} in ${opening(culprit.parentElement)}`];
  }

  // A link in a line of text is as high as the line. The Django admin keeps its own sizes.
  function smallTargets() {
    const controls = all(".page :is(a[href], button, summary, select, textarea, input):not(:disabled, svg *)");
    const small = controls.filter((control) => {
      if (!control.checkVisibility() || control.closest(".unseen") || getComputedStyle(control).display === "inline") return false;
      const boxes = [control, ...(control.labels ?? [])].map((each) => each.getBoundingClientRect());
      return !boxes.some((box) => Math.min(box.width, box.height) >= 43.5);
    });
    return first("under 44 px", small.map((each) => `${each.offsetWidth}x${each.offsetHeight} ${opening(each)}`));
  }

  function crowded() {
    const stuck = all(".page > *, .tabs, .messages").filter((each) => ["sticky", "fixed"].includes(getComputedStyle(each).position));
    const height = stuck.reduce((sum, each) => sum + each.offsetHeight, 0);
    return height > innerHeight / 3 ? [`bars cover ${height} of ${innerHeight} px`] : [];
  }

  function lengthen(names) {
    const pattern = new RegExp(`\\b(${names.map((name) => name.replace(/[^\w ]/g, "\\$&")).join("|")})\\b`, "g");
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) texts.currentNode.data = texts.currentNode.data.replace(pattern, "Wyrdsteinmann".repeat(5).slice(0, 60));
  }

  // axe takes time for each element. So a row goes if two like it stand above it, and it holds nothing that they lack.
  function thin(parent) {
    const attributes = [...parent.attributes].map(({ name, value }) => (/^(class|type|role)$/.test(name) ? value : name + !value));
    const own = `${parent.tagName} ${attributes} ${!parent.textContent.trim()} ${parent.labels?.length}`;
    const counts = new Map(), within = new Set();
    for (const child of [...parent.children]) {
      const [kind, parts] = thin(child), known = within.size;
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
      for (const part of [kind, ...parts]) within.add(part);
      if (counts.get(kind) > 2 && within.size === known && !child.matches("td, th, dt, dd, label, [id$=_helptext]")) child.remove();
    }
    return [own, [...within].map((part) => (counts.has(part) ? `${parent.tagName} > ${part}` : part))];
  }

  const globals = new Set([...Object.keys(window), "measures"]);
  delete Navigator.prototype.serviceWorker;

  return {
    // Opening a document drops its listeners. Its globals and timers would stay.
    clear() {
      document.open();
      for (const name of Object.keys(window)) if (!globals.has(name)) window[name] = undefined;
      const latest = setTimeout(() => {});
      for (let timer = latest; timer > latest - 500; timer--) clearInterval(timer);
    },
    async open(url, html) {
      const loaded = new Promise((resolve) => addEventListener("load", resolve));
      history.replaceState(null, "", url);
      document.write(html);
      document.close();
      await loaded;
    },
    async phone() {
      all("details").forEach((each) => Object.assign(each, { name: "", open: true }));
      const found = [...sideways(), ...smallTargets()];
      thin(document.body);
      return [...found, ...(await violations())];
    },
    desktop: async () => [...sideways(), ...(await violations({ runOnly: ["color-contrast", "link-in-text-block"] }))],
    lengthened: (names) => (names.length && lengthen(names), sideways()),
    zoomed: () => [...sideways(), ...crowded()],
  };
})();
