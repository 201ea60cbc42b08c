// The record of a battle. A tap shows at once and joins a queue on the phone, which outlasts a reload.
// The queue is sent in order, each item under a key of its own so that it applies once. The other side's taps come back
// with each answer. "Saved" is said only on the server's word. The page works without this, by its button.
(() => {
  if (document.documentElement.dataset.tally) return; // a boosted form brings this script in again
  document.documentElement.dataset.tally = "on";

  const CAUSES = {
    0: "You are signed out. Sign in again in another tab, and your taps here will be saved.",
    403: "The site would not take that. Reload the page, and check your taps.",
    404: "This battle has been called off or undone.",
  };
  const NO_SIGNAL = "No answer from the server. Your taps are kept on this phone, and will be sent when it answers.";
  const byId = (id) => document.getElementById(id);
  const controls = () => [...document.querySelectorAll("[data-taps] [name]:enabled")];
  const ticks = (control) => control.type === "checkbox" || control.type === "radio";
  const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

  // `marks` and `tests` are as the server last had them. `differences` are what it would not take.
  let form, kept, sending = null, trouble = "", saidSaved = false;
  const place = () => `taps ${byId("offline").dataset.owner} ${form.dataset.url}`;

  function keep(change) {
    try {
      kept = { ...kept, ...JSON.parse(localStorage.getItem(place())) }; // another tab may have the page too
    } catch {} // with no storage, the queue lasts as long as the page
    change?.();
    try {
      localStorage.setItem(place(), JSON.stringify({ ...kept, at: Date.now() }));
    } catch {}
  }

  function wanted() {
    const marks = { ...kept.marks };
    for (const { tap, to } of kept.queue) if (tap) marks[tap] = to || undefined;
    return marks;
  }

  function showDifferences() {
    const template = byId("difference"), said = JSON.stringify(kept.differences);
    if (template.dataset.said === said) return;
    template.dataset.said = said;
    while (template.nextElementSibling) template.nextElementSibling.remove();
    for (const { key, text, tap, to } of kept.differences) {
      const row = template.parentElement.appendChild(template.content.firstElementChild.cloneNode(true));
      row.setAttribute("role", "alert");
      row.firstElementChild.textContent = text;
      row.querySelector("[value=again]").hidden = !(tap && text.startsWith("Someone else"));
      row.onclick = ({ target }) => {
        if (!target.matches("button")) return;
        keep(() => (kept.differences = kept.differences.filter((each) => each.key !== key)));
        if (target.value) enter(tap, to);
        show();
      };
    }
  }

  function show() {
    const marks = wanted(), waiting = kept.queue.length;
    for (const control of controls()) {
      const value = marks[control.name] ?? "";
      if (ticks(control)) control.checked = control.value === value;
      else if (control.value !== value && !control.dataset.typing) control.value = value;
    }
    form.elements.shown.value = JSON.stringify(kept.marks);
    for (const button of document.querySelectorAll("[data-step]")) button.hidden = false;
    const refused = kept.differences.length > 0;
    const status = waiting && trouble ? `${waiting} waiting` : waiting ? "Saving…" : refused ? "Not saved" : saidSaved ? "Saved ✓" : "";
    document.querySelector("[data-saved]").textContent = status;
    // With no signal the count says enough, and the cards need the room.
    say((waiting && trouble !== NO_SIGNAL) || trouble === CAUSES[404] ? trouble : byId("unsaved").dataset.needs ?? "");
    showDifferences();
    startOfTurn(marks, kept.tests, kept.queue);
  }

  function say(problem) {
    const alert = byId("unsaved");
    if (alert.textContent !== problem) alert.textContent = problem;
    alert.hidden = !problem;
  }

  function needsServer(what) {
    const waiting = kept.queue.length ? ` ${NO_SIGNAL}` : " There is no answer from it.";
    byId("unsaved").dataset.needs = `${what} needs the server.${waiting}`;
    show();
  }

  // Gives whether the server answered. After a failure it only asks, as signing in again changes the token.
  async function exchange() {
    const asked = form, item = trouble ? null : kept.queue[0];
    const body = item && new URLSearchParams({ ...item, csrfmiddlewaretoken: form.elements.csrfmiddlewaretoken.value });
    const options = { redirect: "manual", signal: AbortSignal.timeout(10000), ...(item && { method: "POST", body }) };
    const response = await fetch(form.dataset.url, options).catch(() => null);
    const answer = response?.ok ? await response.json().catch(() => null) : null;
    if (asked !== form || !form.isConnected) return false;
    if (!answer) {
      const cause = response && (CAUSES[response.status] ?? response.headers.get("Wyrdledger-Cause"));
      trouble = cause || (response?.status < 502 && !response.ok ? "The server could not save that." : NO_SIGNAL);
      show();
      return false;
    }
    trouble = "";
    delete byId("unsaved").dataset.needs;
    saidSaved ||= answer.saved;
    for (const field of document.getElementsByName("csrfmiddlewaretoken")) field.value = answer.token;
    keep(() => {
      Object.assign(kept, { marks: answer.marks, tests: answer.tests });
      if (!item || !kept.queue.some((each) => each.key === item.key)) return;
      kept.queue = kept.queue.filter((each) => each.key !== item.key);
      if (!answer.problem) return;
      kept.differences.push({ ...item, text: answer.problem });
      const typed = controls().find((control) => control.name === item.tap && control.type === "text");
      if (typed) typed.dataset.typing = "on"; // it stays, to be put right
    });
    show();
    const idle = !kept.queue.length && !document.querySelector("form.htmx-request, [data-typing]");
    if (answer.layout !== form.elements.layout.value && idle) location.reload();
    return true;
  }

  function send() {
    if (!form?.isConnected) return false;
    return (sending ??= (async () => {
      let answered;
      do answered = await exchange();
      while (answered && kept.queue.length);
      sending = null;
      return answered;
    })());
  }

  function enqueue(item) {
    keep(() => kept.queue.push({ ...item, key: newKey() }));
    show();
    send();
  }

  function enter(tap, to) {
    const was = wanted()[tap] ?? "";
    if (was !== to) enqueue({ tap, was, to });
  }

  function start() {
    if (byId("tally") === form) return;
    form = byId("tally");
    if (!form) return;
    const stored = JSON.parse(form.elements.shown.value), isCopy = byId("offline").dataset.stored !== undefined;
    kept = { page: form.dataset.page, marks: stored, queue: [], differences: [] };
    trouble = isCopy ? NO_SIGNAL : "";
    saidSaved = false;
    // A live page is newer than what the phone remembers, and a stored copy is older.
    keep(() => isCopy || Object.assign(kept, { marks: stored, tests: undefined }));
    // A form that was refused comes back as it was typed, and stays so until it is put right.
    for (const control of isCopy ? [] : controls()) {
      if (!ticks(control) && control.value !== (stored[control.name] ?? "")) control.dataset.typing = "on";
    }
    show();
    if (kept.queue.length) send();
  }

  document.addEventListener("input", ({ target }) => {
    if (target.matches("[data-taps] input:not([type=checkbox], [type=radio])")) target.dataset.typing = "on";
  });

  document.addEventListener("change", ({ target }) => {
    if (!target.matches("[data-taps] [name]")) return;
    delete target.dataset.typing;
    const value = target.type === "checkbox" && !target.checked ? "" : target.value.trim();
    enter(target.name, target.type === "number" ? value.replace(/^0+/, "") : value);
  });

  document.addEventListener("click", ({ target }) => {
    if (!target.matches("[data-step]")) return;
    const count = target.parentElement.querySelector("input:enabled"), first = Number(count?.placeholder);
    if (!count) return;
    const value = Math.min(count.max, Math.max(first, Number(count.value || first) + Number(target.dataset.step)));
    delete count.dataset.typing;
    enter(count.name, value === first ? "" : String(value));
  });

  document.addEventListener("submit", async (event) => {
    if (event.target.id !== "rout") return;
    event.preventDefault();
    const { csrfmiddlewaretoken, ...item } = Object.fromEntries(new FormData(event.target, event.submitter));
    const dice = [...event.target.querySelectorAll("[data-die]:enabled")];
    if (item.dice === "app" && !(await send())) return needsServer("A roll by the app");
    if (item.dice === "table" && !dice.every((die) => die.querySelector(":checked"))) return say("Tap every die that you rolled.");
    if (kept.queue.some((each) => each.throw && each.dice === "app")) return; // a second tap
    dice.forEach((die) => die.querySelectorAll("input").forEach((face) => (face.checked = false)));
    enqueue(item);
  });

  // The post-battle goes by the record, so the queue goes first.
  document.addEventListener("htmx:confirm", async (event) => {
    if (event.target !== form || !(kept.queue.length || trouble)) return;
    event.preventDefault();
    const refused = kept.differences.length;
    if (!(await send())) needsServer("What comes next");
    else if (kept.differences.length === refused) event.detail.issueRequest(true);
  });

  document.addEventListener("htmx:afterSwap", start);
  const look = () => document.hidden || document.querySelector("form.htmx-request") || send();
  setInterval(look, 3000);
  document.addEventListener("visibilitychange", look);
  addEventListener("online", look);
  start();
})();
