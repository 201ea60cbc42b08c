// The service worker. The server always answers first; a stored page is for when it cannot be reached.
// Forms, htmx and the files of live pages go past untouched.
const PATIENCE = { kept: 2000, other: 8000, ping: 3000 };

const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));
const unreachable = (response) => response.status >= 502; // a proxy, with nothing behind it

self.addEventListener("install", (event) => event.waitUntil(storeOfflinePage().then(() => self.skipWaiting())));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("message", (event) => {
  const { about, owner } = event.data;
  const work = { owner: noteOwner, refresh: refreshSoon, "sign-out": signOut }[about];
  if (work) event.waitUntil(work(owner).finally(() => event.ports[0]?.postMessage("done")));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(navigate(request));
  else if (request.url.endsWith(STORED_FILE)) event.respondWith(storedFile(request));
});

async function storedFile(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

async function navigate(request) {
  const { pathname: path, search } = new URL(request.url);
  let kept, owed;
  try {
    [kept, owed] = await Promise.all([keptList(), signOutOwed()]);
  } catch {
    return fetch(request); // broken storage must not take the site with it
  }
  const page = kept.pages.find((each) => [path, path + search].includes(each.url) || each.also.includes(path));
  const hurry = page || owed || (path === SITE.home && kept.pages.length);
  const live = fromServer(request, owed, page);
  const response = await unlessHanging(live, hurry ? PATIENCE.kept : PATIENCE.other).catch(() => null);
  if (response && !unreachable(response)) return response;
  const explained = response?.headers.has("Wyrdledger-Cause") ? response : null;
  return (page && (await fromStore(OWN, page.url, page))) ?? explained ?? (await fromStore(SHARED, SITE.fallback)) ?? live;
}

async function fromServer(request, owed, whole) {
  if (owed) await finishSignOut();
  const response = await fetch(request);
  if (whole) await response.clone().arrayBuffer(); // bad wifi also stalls half-way through a page
  return response;
}

// A slow page is waited for as long as the server answers a ping.
async function unlessHanging(live, patience) {
  for (;;) {
    const response = await Promise.race([live, pause(patience)]);
    if (response) return response;
    const ping = fetch(SITE.ping, { signal: AbortSignal.timeout(PATIENCE.ping) });
    const first = await Promise.race([live, ping.then((answer) => unreachable(answer) && answer)]);
    if (first) return first;
  }
}

// The page is told what else is stored, and how old it is itself.
async function fromStore(cacheName, url, page) {
  const stored = await caches.match(url, { cacheName });
  if (!stored) return null;
  const { pages } = await keptList();
  const told = { pages, url, checked: page?.checked, signedOut: Boolean(await signOutOwed()) };
  const html = (await stored.text()).replace('data-stored=""', `data-stored="${encodeURIComponent(JSON.stringify(told))}"`);
  return new Response(html, { headers: stored.headers });
}
