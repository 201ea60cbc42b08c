// A form that is still with the server after two seconds says so, and how far it has got if the server can tell.
(() => {
  let ticking;
  const note = () => document.getElementById("working");

  function stop() {
    clearInterval(ticking);
    if (note()) note().hidden = true;
  }

  function start(form) {
    stop();
    let seconds = 0;
    const [stage, clock] = note()?.children ?? [];
    ticking = stage && setInterval(async () => {
      if (++seconds < 2) return;
      note().hidden = false;
      clock.textContent = `${seconds} s`;
      if (seconds === 2) stage.textContent = "Still working…";
      const answer = form.dataset.progress && await fetch(form.dataset.progress).catch(() => null);
      if (answer?.ok) stage.textContent = await answer.text() || stage.textContent;
    }, 1000);
  }

  // A download or a jump within the page brings no new page, which is what would end it.
  addEventListener("submit", ({ defaultPrevented, target }) => defaultPrevented || target.matches("[data-file], [action*='#']") || start(target));
  document.addEventListener("htmx:beforeSend", ({ detail }) => {
    if (detail.requestConfig.triggeringEvent?.type !== "submit") return;
    start(detail.requestConfig.elt);
    detail.xhr.addEventListener("loadend", stop);
  });
  addEventListener("pageshow", stop);
})();
