// Small comforts on the pages of a sequence. Each page works without them.
(() => {
  document.addEventListener("change", (event) => {
    const counter = event.target.form?.querySelector("[data-share]");
    if (!counter) return;
    const given = [...event.target.form.querySelectorAll("[name^=share-]:checked")];
    const left = given.reduce((rest, input) => rest - input.value, Number(counter.dataset.share));
    counter.textContent = left < 0 ? `${-left} too many.` : left ? `${left} left to give.` : "All given.";
  });

  // Ticking one too many unticks the last, so that swapping takes one tap.
  document.addEventListener("change", ({ target }) => {
    const list = target.closest("[data-ticks]");
    const others = [...(list?.querySelectorAll(":checked") ?? [])].filter((box) => box !== target);
    if (list && target.checked && others.length >= Number(list.dataset.ticks)) others.at(-1).checked = false;
  });

  // The link down to the question goes once its first answer is in sight.
  function dropJump() {
    const jump = document.querySelector("[data-jump]");
    const first = document.querySelector("#answer :is(.option, .shelf)");
    if (jump && first && first.getBoundingClientRect().top < jump.getBoundingClientRect().top) jump.remove();
  }
  document.addEventListener("scroll", dropJump, { passive: true });
  document.addEventListener("htmx:afterSettle", dropJump);
  dropJump();

  // The clipboard API needs HTTPS, which a club's wifi does not have.
  document.addEventListener("click", (event) => {
    const details = event.target.closest("[data-copy] > summary")?.parentElement;
    if (!details || details.open) return;
    event.preventDefault();
    details.open = true;
    details.querySelector("textarea").select();
    if (document.execCommand("copy")) details.firstElementChild.textContent = "Copied. Paste it into your chat.";
  });
})();
