// A new page arrives under a shield (see shield.css). Where the last tap is known, only that spot needs one.
(() => {
  const SLOWEST_ANSWER = 30_000;

  function narrow() {
    const shield = document.querySelector(".shield"), tap = JSON.parse(sessionStorage.getItem("tap"));
    if (!shield || shield.classList.contains("spot")) return;
    shield.hidden = !tap || Date.now() - tap.at > SLOWEST_ANSWER;
    shield.classList.add("spot");
    if (tap) Object.assign(shield.style, { left: `${tap.x}px`, top: `${tap.y}px` });
  }

  document.addEventListener("click", ({ clientX: x, clientY: y, detail: byPointer }) => {
    if (byPointer) sessionStorage.setItem("tap", JSON.stringify({ x, y, at: Date.now() }));
  }, true);
  document.addEventListener("htmx:afterSwap", narrow);
  narrow();
})();
