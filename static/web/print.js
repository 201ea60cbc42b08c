(() => {
  const button = document.querySelector("[data-print]");
  button.hidden = false;
  button.addEventListener("click", () => print());

  // CSS cannot read the page's text, so the name for the foot of each page is handed to it.
  const name = document.querySelector("[data-running]").textContent;
  document.documentElement.style.setProperty("--running", `"${CSS.escape(name)}"`);
})();
