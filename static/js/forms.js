// Forms marked hx-boost are sent in the background, so that a dropped connection keeps the page and can be retried.
// A retry sends the same one-time key, so it applies once even if the first try did arrive.
(() => {
  let failed = null;

  function offerRetry(event, why) {
    const config = event.detail.requestConfig;
    failed = { form: config.elt, button: config.triggeringEvent?.submitter };
    const banner = document.getElementById("retry");
    banner.firstElementChild.textContent = why;
    banner.hidden = false;
    document.querySelector("[data-saved]")?.replaceChildren("Not saved");
  }

  function showWhatIsNew() {
    document.querySelector("[data-new]")?.scrollIntoView({ block: "start" });
    if (document.querySelector("[data-new]") && scrollY < 60) scrollTo(0, 0);
    document.querySelector("[aria-invalid=true]")?.focus();
  }

  const offline = (event) => offerRetry(event, "No answer from the server. What you entered is still here.");
  document.addEventListener("htmx:sendError", offline);
  document.addEventListener("htmx:timeout", offline);
  document.addEventListener("htmx:responseError", (event) =>
    offerRetry(event, `${event.detail.xhr.getResponseHeader("Wyrdledger-Cause") ?? "The server could not save that."} What you entered is still here.`));

  document.addEventListener("click", (event) => {
    if (!event.target.closest("#retry button") || !failed) return;
    document.getElementById("retry").hidden = true;
    if (failed.button) failed.button.click();
    else if (failed.form.requestSubmit) failed.form.requestSubmit();
    else htmx.trigger(failed.form, "change");
  });

  document.addEventListener("htmx:beforeSwap", (event) => {
    if (event.detail.shouldSwap && new URL(event.detail.xhr.responseURL).pathname !== location.pathname) scrollTo(0, 0);
  });
  document.addEventListener("htmx:afterSettle", showWhatIsNew);
  showWhatIsNew();
})();
