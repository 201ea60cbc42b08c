// Not sent in the background like other forms: a large campaign takes longer than they may.
(() => {
  const form = document.getElementById("import");
  const file = form.elements.archive;
  const button = document.querySelector("button[form=import]");
  const label = button.textContent;
  file.addEventListener("change", () => {
    file.setCustomValidity(file.files[0]?.size > Number(file.dataset.largest) ? file.dataset.tooLarge : "");
    file.reportValidity();
  });
  form.addEventListener("submit", () => Object.assign(button, { disabled: true, textContent: "Checking the log…" }));
  addEventListener("pageshow", () => Object.assign(button, { disabled: false, textContent: label }));
})();
