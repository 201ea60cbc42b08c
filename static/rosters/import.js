(() => {
  const text = document.getElementById("chat");
  const button = document.getElementById("copy-chat");
  button.hidden = false;
  button.addEventListener("click", async () => {
    text.select();
    // The clipboard API needs https or localhost, and a club's wifi is neither.
    const copied = await navigator.clipboard?.writeText(text.value).then(() => true, () => false);
    if (copied || document.execCommand("copy")) button.textContent = "Copied";
  });
})();
