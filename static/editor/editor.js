// The rules editor. Its forms all work without this.
(() => {
  let sending = false;
  const unsaved = () => document.querySelector("form[data-unsaved]");

  function settle() {
    sending = false;
    document.documentElement.classList.add("scripted");
    const spot = document.querySelector("[data-spot]");
    if (!spot || document.querySelector("[aria-invalid=true]")) return;
    const field = spot.matches("input, select, textarea") ? spot : spot.querySelector("input, textarea, select:not([data-adds])");
    // A phone's keyboard would cover what has just been added.
    if (field && matchMedia("(hover: hover)").matches) field.focus({ preventScroll: true });
    (field ?? spot).scrollIntoView({ block: "nearest" });
  }

  document.addEventListener("input", (event) => {
    event.target.closest("form[data-guarded]")?.setAttribute("data-unsaved", "");
    if (unsaved()) document.querySelector("[data-unsaved-note]")?.removeAttribute("hidden");
  });

  // Arrow keys change a closed list too, so with the keyboard it is the Add button that adds.
  let byKeyboard = false;
  document.addEventListener("keydown", () => (byKeyboard = true));
  document.addEventListener("pointerdown", () => (byKeyboard = false));
  document.addEventListener("change", (event) => {
    if (event.target.matches("[data-adds]") && event.target.value && !byKeyboard) event.target.nextElementSibling.click();
  });

  document.addEventListener("click", (event) => {
    const number = event.target.closest("[data-line]")?.dataset.line;
    if (!number) return;
    event.preventDefault();
    const text = document.getElementById("yaml"), lines = text.value.split("\n");
    const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
    text.focus();
    text.setSelectionRange(start, start + (lines[number - 1] ?? "").length);
    text.scrollTop = ((number - 4) * text.scrollHeight) / lines.length;
  });

  document.addEventListener("submit", () => (sending = true));
  document.addEventListener("htmx:afterRequest", () => (sending = false));
  document.addEventListener("htmx:afterSettle", settle);
  addEventListener("beforeunload", (event) => unsaved() && !sending && event.preventDefault());
  settle();
})();
