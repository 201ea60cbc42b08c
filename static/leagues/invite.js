(() => {
  const link = document.getElementById("invite-link");
  const button = document.getElementById("copy-invite");
  button.hidden = false;
  link.addEventListener("focus", () => link.select());
  button.addEventListener("click", async () => {
    link.select();
    // The clipboard API needs https or localhost, and a club's wifi is neither.
    const copied = await navigator.clipboard?.writeText(link.value).then(() => true, () => false);
    if (copied || document.execCommand("copy")) button.textContent = "Copied";
  });
})();
