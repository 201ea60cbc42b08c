// On a live page this has the service worker keep the player's own pages fresh.
// On a stored one it shows the age, switches off what needs the server, and watches for the signal.
(() => {
  const workers = navigator.serviceWorker; // there is none over plain http
  const facts = () => document.getElementById("offline")?.dataset ?? {};
  const all = (selector) => document.querySelectorAll(selector);
  const show = (selector, shown) => all(selector).forEach((each) => (each.hidden = !shown));
  const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));

  async function tell(about, owner) {
    const { port1, port2 } = new MessageChannel();
    (await workers.ready).active.postMessage({ about, owner }, [port2]);
    await new Promise((resolve) => (port1.onmessage = resolve));
  }

  function keepFresh() {
    let owner, timer;
    const refresh = () => {
      clearTimeout(timer);
      timer = null;
      tell("refresh");
    };
    function arrived(wait) {
      if (facts().owner !== undefined && facts().owner !== owner) tell("owner", (owner = facts().owner));
      clearTimeout(timer);
      timer = setTimeout(refresh, wait);
    }
    workers.register(facts().worker).catch(() => {}); // private windows and untrusted certificates refuse
    arrived(1000);
    document.addEventListener("htmx:afterSwap", () => arrived(4000)); // a run of taps costs one refresh
    // A phone that goes into a pocket runs no timers.
    document.addEventListener("visibilitychange", () => (timer || !document.hidden) && refresh());
    addEventListener("online", refresh);
    workers.addEventListener("controllerchange", refresh); // an upgrade; the worker that it replaced may not have heard
    setInterval(() => document.hidden || refresh(), 120000);
  }

  // The worker clears at once, and tells the server before it next lets a page through.
  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!form.matches("[data-sign-out]") || !workers?.controller) return;
    event.preventDefault();
    const cleared = await Promise.race([tell("sign-out", facts().owner).then(() => true), pause(3000)]);
    if (cleared && (await caches.match(form.action))) location.assign(form.dataset.signOut);
    else form.submit();
  });

  function age(checked) {
    const minutes = Math.max(0, Math.floor((Date.now() - checked) / 60000));
    if (!minutes) return "moments ago";
    const [count, unit] = minutes < 60 ? [minutes, "minute"]
      : minutes < 48 * 60 ? [Math.floor(minutes / 60), "hour"] : [Math.floor(minutes / 1440), "day"];
    return `${count} ${unit}${count === 1 ? "" : "s"} ago`;
  }

  function showAges() {
    for (const time of all("time[data-age][datetime]")) time.textContent = age(Date.parse(time.dateTime));
  }

  function listPages(pages) {
    const row = document.getElementById("stored-page");
    for (const page of row ? pages : []) {
      const link = row.content.firstElementChild.cloneNode(true);
      link.href = page.url;
      for (const part of link.querySelectorAll("[data-part]")) part.textContent = page[part.dataset.part];
      link.querySelector("time")?.setAttribute("datetime", new Date(page.checked).toISOString());
      row.before(link);
    }
  }

  function switchOff(pages) {
    const alive = [facts().home, ...pages.flatMap((page) => [page.url, ...page.also])];
    for (const link of all("a[href]:not([data-alive], .skip)")) {
      if (alive.includes(link.pathname) || alive.includes(link.pathname + link.search)) continue;
      link.removeAttribute("href");
      link.classList.add("dead");
      if (!link.matches(".card")) Object.assign(link, { role: "link", ariaDisabled: "true" });
    }
    for (const control of all(":is(button, input, select, textarea):not([popovertarget], [data-alive], [data-alive] *)")) {
      control.disabled = true;
    }
  }

  function watchForSignal() {
    async function look() {
      if (document.hidden) return;
      const answer = await fetch(facts().ping, { signal: AbortSignal.timeout(3000) }).catch(() => null);
      if (answer?.ok) location.reload();
    }
    addEventListener("online", look);
    document.addEventListener("visibilitychange", look);
    setInterval(look, 5000);
  }

  function showStored({ pages, url, checked, signedOut }) {
    const own = pages.find((page) => page.url === url);
    const sameEntrant = (page) => page !== own && page.campaign === own.campaign && page.entrant === own.entrant;
    if (own) {
      const moment = new Date(checked);
      document.querySelector(".stored [data-age]").dateTime = moment.toISOString();
      document.querySelector(".stored [data-moment]").textContent = moment.toLocaleString("en-GB", {
        weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit",
      });
    }
    listPages(own ? pages.filter((page) => page.listed !== false && sameEntrant(page)) : pages.filter((page) => page.listed !== false || !page.url.includes("/warriors/")));
    show("[data-if=pages]", pages.length);
    show("[data-if=signed-out]", signedOut);
    show("[data-if=nothing]", !pages.length && !signedOut);
    switchOff(pages);
    showAges();
    setInterval(showAges, 20000);
    document.addEventListener("visibilitychange", showAges);
    document.addEventListener("click", (event) => event.target.closest("[data-reload]") && location.reload());
    watchForSignal();
  }

  function offerToInstall() {
    show("[data-if=worker]", workers);
    show("[data-if=no-worker]", !workers);
    show("[data-if=browser]", !matchMedia("(display-mode: standalone)").matches);
    addEventListener("beforeinstallprompt", (offer) => {
      show("[data-install]", true);
      all("[data-install]").forEach((button) => (button.onclick = () => {
        button.hidden = true;
        offer.prompt();
      }));
    });
  }

  if (facts().stored) showStored(JSON.parse(decodeURIComponent(facts().stored)));
  else if (facts().worker) {
    offerToInstall();
    if (workers) keepFresh();
  }
})();
