// Not sent in the background like other forms: a large file takes longer than they may.
(() => {
  const file = document.querySelector("input[data-largest]");
  const button = document.querySelector(`button[form=${file.form.id}]`);
  const label = button.textContent;
  file.addEventListener("change", () => {
    file.setCustomValidity(file.files[0]?.size > Number(file.dataset.largest) ? file.dataset.tooLarge : "");
    file.reportValidity();
  });
  file.form.addEventListener("submit", () => Object.assign(button, { disabled: true, textContent: button.dataset.busy }));
  addEventListener("pageshow", () => Object.assign(button, { disabled: false, textContent: label }));
})();
