// On an iPhone's home screen, a download opens in a viewer that has no way back. The share sheet saves it instead.
if (navigator.standalone) {
  const fetched = new WeakMap();

  async function fileAt(url) {
    const answer = await fetch(url);
    const [, encoded, plain] = /filename(?:\*=utf-8''(.+)|="(.+)")/i.exec(answer.headers.get("Content-Disposition")) ?? [];
    const content = await answer.blob();
    return (encoded || plain) && new File([content], plain ?? decodeURIComponent(encoded), { type: content.type });
  }

  document.addEventListener("click", async (event) => {
    const link = event.target.closest("a[download], a[data-file]");
    if (!link) return;
    event.preventDefault();
    try {
      const file = fetched.get(link) ?? await fileAt(link.href);
      fetched.delete(link);
      if (!file) return location.assign(link.href); // a page that says why not
      if (!navigator.canShare?.({ files: [file] })) return alert("To download this, open the site in Safari.");
      await navigator.share({ files: [file] }).catch((error) => {
        if (error.name !== "NotAllowedError") return;
        fetched.set(link, file); // it took so long that the tap no longer counts
        alert("The file is ready. Tap again to save it.");
      });
    } catch {
      alert("The file did not arrive. Try again when you have a signal.");
    }
  });
}
