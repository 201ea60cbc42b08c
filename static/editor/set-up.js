// Ticks or clears a whole shelf at once, and switches a rule on when one of its blanks is typed in.
(() => {
  const form = document.getElementById("set-up");
  for (const button of form.querySelectorAll("[data-tick]")) {
    button.hidden = false;
    button.onclick = () => button.parentElement.querySelectorAll("input").forEach((box) => (box.checked = button.dataset.tick === "all"));
  }
  form.oninput = ({ target }) => {
    if (target.matches(".switch span input")) target.closest(".switch").querySelector("[type=checkbox]").checked = true;
  };
})();
