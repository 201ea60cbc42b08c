// A page with a #poll element refreshes itself. It waits while anyone is using it, and fails in silence.
(() => {
  if (document.documentElement.dataset.live) return; // a boosted form brings this script in again
  document.documentElement.dataset.live = "on";

  const polls = (event) => (event.detail.requestConfig?.elt ?? event.detail.elt)?.id === "poll";
  const inUse = () =>
    document.querySelector("form.htmx-request, #live details[open], #live :is(input, select, textarea):focus-visible") || String(getSelection());

  // What was typed and not yet sent goes over to the same field of the fresh page. With no such field, the page waits.
  let typed = [];
  const fields = (page) => [...page.querySelectorAll("#live :is(textarea, input:not([type=hidden], [type=checkbox], [type=radio]))")];
  const twin = (field, page) => fields(page).find((each) => (field.id ? each.id === field.id : field.form?.id && each.form?.id === field.form.id && each.name === field.name));

  function carriesOver(answer) {
    typed = fields(document).filter((field) => field.value !== field.defaultValue);
    const fresh = typed.length && new DOMParser().parseFromString(answer, "text/html");
    return typed.every((field) => twin(field, fresh));
  }

  document.addEventListener("htmx:afterSwap", (event) => {
    for (const field of polls(event) ? typed.splice(0) : []) twin(field, document).value = field.value;
  });

  document.addEventListener("htmx:beforeRequest", (event) => {
    if (polls(event) && (document.hidden || inUse())) event.preventDefault();
  });

  document.addEventListener("htmx:beforeSwap", (event) => {
    if (!polls(event)) return;
    const { status, responseURL, responseText } = event.detail.xhr;
    // Someone who was signed out meanwhile gets the sign-in page, which does not belong inside this one.
    if (status !== 200 || new URL(responseURL).pathname !== location.pathname || inUse() || !carriesOver(responseText)) event.detail.shouldSwap = false;
  }, true);

  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    document.addEventListener(failure, (event) => polls(event) && event.stopPropagation(), true);
  }

  document.addEventListener("visibilitychange", () => document.getElementById("poll")?.dispatchEvent(new Event("wake")));
})();
