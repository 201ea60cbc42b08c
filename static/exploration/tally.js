// The record of a battle: each tap is saved at once, and the other side's taps appear as they are made.
// "Saved" is said only on the server's word. The page works without this, by its button.
(() => {
  if (document.documentElement.dataset.tally) return; // a boosted form brings this script in again
  document.documentElement.dataset.tally = "on";

  const SIGNED_OUT = "You are signed out. Sign in again in another tab, and your taps here will be saved.";
  const CAUSES = {
    0: SIGNED_OUT,
    403: "The site would not take that. Reload the page, and check your taps.",
    404: "This battle has been called off or undone.",
  };
  let busy = false, again = false, failed = false;

  const controls = (form) => [...form.querySelectorAll("[data-taps] [name]:enabled")];
  const ticks = (control) => control.type === "checkbox" || control.type === "radio";

  function entered(form) {
    const marks = {};
    for (const control of controls(form)) {
      const value = control.value.trim();
      if ((!ticks(control) || control.checked) && value && (value !== "0" || control.name === "scenario")) marks[control.name] = value;
    }
    return marks;
  }

  const shown = (form) => JSON.parse(form.elements.shown.value);
  const unsaved = (form, marks = entered(form), known = shown(form)) =>
    controls(form).some(({ name }) => marks[name] !== known[name]);

  function say(status, problem = "") {
    document.querySelector("[data-saved]").textContent = status;
    const alert = document.getElementById("unsaved");
    if (alert.textContent !== problem) alert.textContent = problem;
    alert.hidden = !problem;
  }

  // Take the stored marks, but for any field that has been tapped since `base` was read.
  function merge(form, base, stored) {
    const now = entered(form), known = { ...stored };
    for (const control of controls(form)) {
      const { name } = control;
      if (now[name] !== base[name]) known[name] = base[name];
      else if (ticks(control)) control.checked = control.value === stored[name];
      else if (now[name] !== stored[name]) {
        control.value = stored[name] ?? "";
        if (control.selectedIndex < 0) control.selectedIndex = 0;
      }
    }
    form.elements.shown.value = JSON.stringify(known);
  }

  async function exchange(form) {
    // After a failure it asks first, as signing in again changes the token.
    const saving = unsaved(form) && !failed, base = saving ? entered(form) : shown(form);
    if (saving) say("Saving…");
    const options = { redirect: "manual", signal: AbortSignal.timeout(25000) };
    const response = await fetch(form.dataset.url, saving ? { ...options, method: "POST", body: new URLSearchParams(new FormData(form)) } : options).catch(() => null);
    const answer = response?.ok ? await response.json().catch(() => null) : null;
    if (!form.isConnected) return;
    if (!answer) {
      failed = true;
      const cause = response ? CAUSES[response.status] ?? response.headers.get("Wyrdledger-Cause") ?? "The server could not save that."
        : "No answer from the server. Your taps are still here, and will be saved when it answers.";
      if (unsaved(form)) say("Not saved", cause);
      else if (response?.status === 404) say("", cause);
      return;
    }
    again ||= failed && unsaved(form);
    failed = false;
    form.elements.csrfmiddlewaretoken.value = answer.token;
    if (answer.marks) merge(form, base, answer.marks);
    if (saving) say(!answer.saved ? "Not saved" : unsaved(form) ? "Saving…" : "Saved ✓", answer.problem);
    else if (!unsaved(form) && document.querySelector("[data-saved]").textContent === "Saving…") say("Saved ✓");
    const stale = answer.layout !== form.elements.layout.value;
    if (stale && !unsaved(form) && !form.matches(".htmx-request")) location.reload();
  }

  async function sync() {
    const form = document.getElementById("tally");
    if (!form || document.querySelector("form.htmx-request")) return;
    if (busy) return void (again = true);
    busy = true;
    again = false;
    try {
      await exchange(form);
    } finally {
      busy = false;
    }
    if (again) sync();
  }

  document.addEventListener("change", ({ target }) => {
    if (!target.closest("[data-taps]")) return;
    document.querySelector("[data-saved]").textContent = "Saving…";
    sync();
  });
  setInterval(() => document.hidden || busy || sync(), 4000);
  document.addEventListener("visibilitychange", () => document.hidden || sync());
})();
