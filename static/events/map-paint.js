// The organiser's brushes. Strokes are sent one at a time, in order; one that gets no answer waits to be sent again.
(() => {
  const form = document.querySelector(".map-brushes[hidden]");
  if (!form) return;
  form.hidden = false;
  const map = document.querySelector(".map"), again = form.querySelector("[data-again]");
  const waiting = [];
  let sending = false, count = 0;
  // An iPhone gives no warning before it leaves a page, so unsaved strokes are kept for the next visit.
  const place = `strokes:${document.getElementById("offline").dataset.owner}:${form.action}`;
  const keep = () => localStorage.setItem(place, JSON.stringify(waiting.map(({ url, body }) => [url, `${body}`])));
  const leftBehind = JSON.parse(localStorage.getItem(place) ?? "[]").map(([url, sent]) => {
    const body = new URLSearchParams(sent);
    body.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
    return { url, body, marks: [] };
  });

  function pickUp() {
    const chosen = form.querySelector("[name=brush]:checked");
    map.classList.toggle("painting", Boolean(chosen.value));
    form.querySelector("[data-naming]").hidden = !("names" in chosen.dataset);
    form.querySelector("[data-hint]").textContent = chosen.closest("[data-advice]").dataset.advice;
  }

  async function send() {
    keep();
    if (sending) return;
    sending = true;
    leftBehind.length = 0;
    again.hidden = true;
    while (waiting.length) {
      const { url, body, marks } = waiting[0];
      try {
        const response = await fetch(url, { method: "POST", body, signal: AbortSignal.timeout(25000) });
        if (response.status >= 500) throw new Error(response.statusText);
        if (!map.show(await response.text(), response.url)) location.reload();
      } catch {
        map.say("Not saved yet: no answer from the server.", true);
        again.hidden = false;
        break;
      }
      waiting.shift();
      keep();
      marks.forEach((mark) => mark.remove());
    }
    sending = false;
  }

  map.addEventListener("map:stroke", ({ detail }) => {
    const body = new URLSearchParams(new FormData(form));
    body.set("hexes", detail.hexes.join(" "));
    // The same stroke made twice is two strokes, but sent twice it is one.
    body.set("key", `${body.get("key")}.${count++}`);
    if (!form.querySelector("[data-naming]").hidden) form.elements.name.value = "";
    else body.delete("name");
    waiting.push({ url: form.action, body, marks: detail.marks });
    send();
  });
  // An undo joins the queue, so that the brush stays in hand.
  form.closest(".page").addEventListener("submit", (event) => {
    if (!event.target.matches("[data-map-undo]")) return;
    event.preventDefault();
    waiting.push({ url: event.target.action, body: new URLSearchParams(new FormData(event.target, event.submitter)), marks: [] });
    send();
  });
  again.addEventListener("click", () => {
    waiting.push(...leftBehind);
    send();
  });
  if (leftBehind.length) {
    again.hidden = false;
    map.say("You left with strokes that were not saved. Send them again, or paint on without them.", true);
  }
  form.addEventListener("change", pickUp);
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("beforeunload", (event) => waiting.length && !sending && event.preventDefault());
  pickUp();
})();
