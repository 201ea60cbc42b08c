// Every tap redraws the page. This keeps what was tapped under the thumb, the open shelves open, and the search typed.
// The script comes again with each redraw, so it sets itself up once.
window.rosterPages ??= (() => {
  let kept = null;

  function filter(box) {
    const wanted = box.value.toLowerCase().match(/\S+/g) ?? [];
    let found = false;
    for (const shelf of document.querySelectorAll("[data-shelf]")) {
      const rows = [...shelf.querySelectorAll("[data-name]")];
      // What is chosen would be sent, so it stays in sight.
      const fits = (row) => wanted.every((word) => row.dataset.name.includes(word)) || row.querySelector(":scope > label :checked");
      rows.forEach((row) => (row.hidden = !fits(row)));
      shelf.hidden = rows.every((row) => row.hidden);
      shelf.open = wanted.length > 0;
      found ||= !shelf.hidden;
    }
    document.querySelector("[data-no-match]").hidden = found;
  }

  function showSearch() {
    const box = document.querySelector("[data-filter]");
    if (box) box.hidden = false;
    return box;
  }

  document.addEventListener("input", (event) => event.target.matches("[data-filter]") && filter(event.target));
  document.addEventListener("click", (event) => {
    const target = document.getElementById(event.target.closest(".jumps a")?.hash.slice(1));
    if (target?.matches("details")) target.open = true;
  });

  document.addEventListener("htmx:beforeSwap", (event) => {
    const { elt, triggeringEvent } = event.detail.requestConfig;
    const anchor = (triggeringEvent?.submitter ?? elt).closest("[data-anchor]");
    const samePage = new URL(event.detail.xhr.responseURL).pathname === location.pathname;
    kept = samePage && event.detail.shouldSwap && {
      id: anchor?.id,
      top: anchor?.getBoundingClientRect().top,
      folds: [...document.querySelectorAll("details[id]:not(.belonging)")].map((fold) => [fold.id, fold.open]),
      search: document.querySelector("[data-filter]")?.value,
    };
  });

  document.addEventListener("htmx:afterSwap", () => {
    const box = showSearch();
    if (!kept) return;
    if (box && kept.search) {
      box.value = kept.search;
      filter(box);
    }
    for (const [id, open] of kept.folds) document.getElementById(id)?.toggleAttribute("open", open);
    const anchor = document.getElementById(kept.id);
    if (anchor) scrollBy(0, anchor.getBoundingClientRect().top - kept.top);
    kept = null;
  });

  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", showSearch);
  else showSearch();
  return true;
})();
