// Adds up the points of the units being chosen, and shows a banner's charges in the chosen colour.
(() => {
  if (window.realmsAreLive) return;
  window.realmsAreLive = true;

  const sum = (things, worth) => [...things].reduce((total, thing) => total + worth(thing), 0);
  const value = (within, name) => Math.max(0, Number(within.querySelector(`[name$="${name}"]`).value) || 0);

  function troop(row) {
    const ticked = (how) => sum(row.querySelectorAll(`[data-${how}]:checked`), (box) => Number(box.dataset[how]));
    const models = value(row, ":models");
    return models && (models * (Number(row.dataset.points) + ticked("each")) + ticked("once")) * (value(row, ":units") || 1);
  }

  function reckon() {
    const form = document.querySelector("form[data-purse]"), shown = document.getElementById("reckoning");
    if (!form || !shown) return;
    const paid = "charactersFree" in form.dataset ? ".troop:not([data-character])" : ".troop";
    const typed = (unit) => value(unit, "-models") * value(unit, "-cost") + value(unit, "-extra");
    const spent = sum(form.querySelectorAll(paid), troop) + sum(form.querySelectorAll(".own-unit"), typed);
    const purse = Number(form.dataset.purse);
    shown.textContent = `${spent.toLocaleString("en")} of ${purse.toLocaleString("en")} points`;
    shown.classList.toggle("bad", spent > purse);
  }

  document.addEventListener("input", ({ target }) => {
    reckon();
    if (target.name !== "colour") return;
    for (const banner of document.querySelectorAll("#charges svg")) banner.setAttribute("class", `map-banner m-${target.value}`);
  });
  document.addEventListener("htmx:afterSettle", reckon);
  reckon();

  // The map asks now and then whether the turn has moved on. Nobody is waiting for the answer, so it fails in silence.
  const watches = (event) => (event.detail.requestConfig?.elt ?? event.detail.elt)?.id === "turn-watch";
  document.addEventListener("htmx:beforeRequest", (event) => watches(event) && document.hidden && event.preventDefault());
  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    document.addEventListener(failure, (event) => watches(event) && event.stopPropagation(), true);
  }
})();
