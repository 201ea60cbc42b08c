// Forms marked hx-boost are sent in the background, so that a dropped connection keeps the page and can be retried.
// A retry sends the same one-time key, so it applies once even if the first try did arrive.
(() => {
  const TYPED = "textarea, input:not([type=checkbox], [type=radio])";
  let failed = null;

  function offerRetry(event, why, signedOut = false) {
    const config = event.detail.requestConfig;
    failed = { form: config.elt, button: config.triggeringEvent?.submitter, signedOut };
    const banner = document.getElementById("retry");
    banner.firstElementChild.textContent = why;
    banner.querySelector("a").hidden = !signedOut;
    banner.hidden = false;
    document.querySelector("[data-saved]")?.replaceChildren("Not saved");
  }

  function showWhatIsNew() {
    document.querySelector("[data-new]")?.scrollIntoView({ block: "start" });
    if (document.querySelector("[data-new]") && scrollY < 60) scrollTo(0, 0);
    document.querySelector("[aria-invalid=true]")?.focus();
  }

  // A swap takes away whatever had the focus. It goes to what is new, or else back to where it was.
  let left = null;
  const tells = (control) => {
    const about = [...(control.form?.querySelectorAll("[type=hidden]:not([name=key], [name^=csrf])") ?? [])];
    return [control.tagName, control.name, control.value, control.href, control.form?.getAttribute("action"),
      control.ariaLabel ?? control.textContent.trim(), ...about.map((field) => field.value)].join();
  };

  function noteFocus({ requestConfig: { elt, triggeringEvent }, xhr }) {
    const control = triggeringEvent?.submitter ?? document.activeElement, around = [];
    for (let each = control; each; each = each.parentElement) around.push(each.id);
    const samePage = new URL(xhr.responseURL).pathname === location.pathname;
    const byKeyboard = document.activeElement.matches(":focus-visible");
    left = { around, samePage, byKeyboard, polled: elt.hidden, told: control.matches("a, button, summary") && tells(control) };
    if (!samePage) scrollTo(0, 0);
  }

  function placeFocus({ around, samePage, byKeyboard, polled, told }) {
    if (polled && !byKeyboard) return;
    const news = polled ? null : document.querySelector("[data-new]"), anchored = news?.matches(".anchor");
    const places = [
      anchored ? news.parentElement.querySelector(".anchor ~ h2, .anchor ~ * h2") : news,
      ...(samePage ? [...document.querySelectorAll("a, button, summary")].filter((each) => tells(each) === told) : []),
      ...(samePage ? around.map((id) => id && document.getElementById(id)) : []),
      document.querySelector("h1"),
    ];
    for (const place of places.filter(Boolean)) {
      if (document.activeElement !== document.body) break;
      if (place.tabIndex < 0) place.tabIndex = -1;
      // A screen reader says these along with it. It may pass over a status that arrives with the page.
      const said = polled ? [] : document.querySelectorAll(anchored ? "#messages, .story.current" : "#messages");
      if (said.length) place.setAttribute("aria-describedby", [...said].map((each, n) => (each.id ||= `said-${n}`)).join(" "));
      place.focus({ preventScroll: true, focusVisible: byKeyboard });
    }
  }

  const offline = (event) => offerRetry(event, "No answer from the server. What you entered is still here.");
  document.addEventListener("htmx:sendError", offline);
  document.addEventListener("htmx:timeout", offline);
  document.addEventListener("htmx:responseError", (event) =>
    offerRetry(event, `${event.detail.xhr.getResponseHeader("Wyrdledger-Cause") ?? "The server could not save that."} What you entered is still here.`));

  // The sign-in page would take the place of whatever was typed, so it opens in a tab of its own.
  document.addEventListener("htmx:beforeSwap", (event) => {
    const { xhr, requestConfig: { elt } } = event.detail;
    const typed = [...(elt.elements ?? [])].some((field) => field.matches(TYPED) && field.value !== field.defaultValue);
    const signedOut = new URL(xhr.responseURL).pathname === document.querySelector("#retry a").pathname;
    if (!typed || !(signedOut || xhr.responseText.includes('id="out-of-date"'))) return;
    event.detail.shouldSwap = false;
    offerRetry(event, "You were signed out, so this is not saved. What you entered is still here.", true);
  });

  // Signing in makes every older CSRF token useless.
  async function renewToken() {
    const answer = await fetch(location.href).then((response) => response.text(), () => "");
    const fresh = new DOMParser().parseFromString(answer, "text/html").querySelector("[name=csrfmiddlewaretoken]");
    if (fresh) for (const stale of document.getElementsByName(fresh.name)) stale.value = fresh.value;
  }

  document.addEventListener("click", async (event) => {
    if (!event.target.closest("#retry button") || !failed) return;
    document.getElementById("retry").hidden = true;
    if (failed.signedOut) await renewToken();
    if (failed.button) failed.button.click();
    else if (failed.form.requestSubmit) failed.form.requestSubmit();
    else htmx.trigger(failed.form, "change");
  });

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.shouldSwap && detail.requestConfig.elt.getAttribute("hx-swap") !== "none") noteFocus(detail);
  });
  document.addEventListener("htmx:afterSettle", () => {
    showWhatIsNew();
    if (left) placeFocus(left);
    left = null;
  });
  showWhatIsNew();
})();
