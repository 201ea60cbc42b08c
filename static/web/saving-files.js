// On an iPhone's home screen, a download opens in a viewer that has no way back. The share sheet saves it instead.
if (navigator.standalone) {
  const fetched = new WeakMap();

  async function fileAt(url, options) {
    const answer = await fetch(url, options);
    const [, encoded, plain] = /filename(?:\*=utf-8''(.+)|="(.+)")/i.exec(answer.headers.get("Content-Disposition")) ?? [];
    const content = await answer.blob();
    return (encoded || plain) && new File([content], plain ?? decodeURIComponent(encoded), { type: content.type });
  }

  // `refused` shows the page that says why there is no file.
  async function save(event, control, request, refused) {
    event.preventDefault();
    try {
      const file = fetched.get(control) ?? await fileAt(...request);
      fetched.delete(control);
      if (!file) return refused();
      if (!navigator.canShare?.({ files: [file] })) return alert("To download this, open the site in Safari.");
      await navigator.share({ files: [file] }).catch((error) => {
        if (error.name !== "NotAllowedError") return;
        fetched.set(control, file); // it took so long that the tap no longer counts
        alert("The file is ready. Tap again to save it.");
      });
    } catch {
      alert("The file did not arrive. Try again when you have a signal.");
    }
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[download], a[data-file]");
    if (link) save(event, link, [link.href], () => location.assign(link.href));
  });
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (form.matches("[data-file]")) save(event, form, [form.action, { method: "POST", body: new FormData(form) }], () => form.submit());
  });
}
