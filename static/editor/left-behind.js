// An iPhone gives no warning before it leaves a page, so what is typed and not saved is kept for the next visit.
(() => {
  const TOKEN = "csrfmiddlewaretoken";
  const guarded = () => document.querySelector("form[data-guarded]");
  const placeOf = (form) => `left-behind:${document.getElementById("offline").dataset.owner}:${form.getAttribute("action")}`;

  function keep() {
    const form = guarded(), save = document.querySelector(".dock .primary");
    if (!form?.matches("[data-unsaved]")) return;
    const fields = [...new FormData(form), [save.name, save.value]];
    localStorage.setItem(placeOf(form), JSON.stringify(fields.filter(([name]) => name && name !== TOKEN)));
  }

  function offer() {
    const form = guarded();
    const kept = form && !form.matches("[data-unsaved]") && localStorage.getItem(placeOf(form));
    if (!kept || document.getElementById("left-behind")) return;
    const rescue = document.importNode(document.getElementById("rescue").content.firstElementChild, true);
    Object.assign(rescue, { method: "post", action: form.getAttribute("action") });
    for (const [name, value] of [...JSON.parse(kept), [TOKEN, form.elements[TOKEN].value]]) {
      rescue.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
    }
    document.querySelector("main").prepend(rescue);
    htmx.process(rescue);
    rescue.querySelector("[type=button]").onclick = () => {
      localStorage.removeItem(placeOf(form));
      rescue.remove();
    };
  }

  // Whatever the server answers, its page now holds what was sent.
  document.addEventListener("htmx:beforeSwap", ({ detail: { shouldSwap, requestConfig: { elt } } }) => {
    if (shouldSwap && elt.matches("[data-guarded], #left-behind")) localStorage.removeItem(placeOf(elt));
  });
  document.addEventListener("htmx:afterSettle", offer);
  document.addEventListener("visibilitychange", keep);
  addEventListener("pagehide", keep);
  offer();
})();
