// Taps that a battle's page could not send stay on the phone. Any other page says so, and leads back to it.
(() => {
  const WEEK = 7 * 24 * 3600 * 1000;

  function remind() {
    const { owner, worker } = document.getElementById("offline")?.dataset ?? {};
    for (const [key, text] of worker ? Object.entries(localStorage) : []) {
      if (!key.startsWith(`taps ${owner} `) || key.endsWith(document.getElementById("tally")?.dataset.url)) continue;
      const { queue, page, at } = JSON.parse(text);
      if (!queue.length && Date.now() - at > WEEK) localStorage.removeItem(key);
      if (!queue.length || document.querySelector(`a.tag[href="${page}"]`)) continue;
      const link = Object.assign(document.createElement("a"), { className: "tag warn", href: page });
      link.textContent = `${queue.length} of your taps from a battle ${queue.length > 1 ? "are" : "is"} still on this phone. Open the battle to send them.`;
      const forget = Object.assign(document.createElement("button"), { className: "button bare", textContent: "Discard them" });
      forget.onclick = () => [localStorage.removeItem(key), link.remove(), forget.remove()];
      document.querySelector("main").prepend(link, forget);
    }
  }
  try {
    remind();
    document.addEventListener("htmx:afterSwap", remind);
  } catch {} // a browser may refuse storage
})();
