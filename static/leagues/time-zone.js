// A new campaign starts in the browser's time zone, if the server knows it.
(() => {
  const select = document.querySelector("[data-guess-zone] select[name=time_zone]");
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (select && [...select.options].some((option) => option.value === zone)) select.value = zone;
})();
