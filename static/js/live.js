// A page with a #poll element refreshes itself. It waits while anyone is using it, and fails in silence.
(() => {
  if (document.documentElement.dataset.live) return; // a boosted form brings this script in again
  document.documentElement.dataset.live = "on";

  const polls = (event) => (event.detail.requestConfig?.elt ?? event.detail.elt)?.id === "poll";
  const inUse = () =>
    document.querySelector("form.htmx-request, #live details[open], #live :is(input, select, textarea):focus-visible") || String(getSelection());

  document.addEventListener("htmx:beforeRequest", (event) => {
    if (polls(event) && (document.hidden || inUse())) event.preventDefault();
  });

  document.addEventListener("htmx:beforeSwap", (event) => {
    if (!polls(event)) return;
    const { status, responseURL } = event.detail.xhr;
    // Someone who was signed out meanwhile gets the sign-in page, which does not belong inside this one.
    if (status !== 200 || new URL(responseURL).pathname !== location.pathname || inUse()) event.detail.shouldSwap = false;
  }, true);

  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    document.addEventListener(failure, (event) => polls(event) && event.stopPropagation(), true);
  }

  document.addEventListener("visibilitychange", () => document.getElementById("poll")?.dispatchEvent(new Event("wake")));
})();
