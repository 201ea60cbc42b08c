// What the service worker stores, and how it keeps that up to date. `SITE` comes from campaign/offline/views.py.
const SHARED = "wyrdledger-site"; // the offline page, and a sign-out that the server has yet to hear of
const OWN = "wyrdledger-own"; // one player's pages, and the list of them
const STORED_FILE = "?stored"; // only stored pages ask for this, so a live page never gets a stored style
const FILES = /(<(?:link|script|img)\b[^>]*?\b(?:href|src)=")(\/static\/[^"?#]+)"/g;
const GIVE_UP = 15000;

const ask = (url, options = {}) => fetch(url, { signal: AbortSignal.timeout(GIVE_UP), ...options });
const read = async (cacheName, key) => (await caches.match(key, { cacheName }))?.json();
const write = (cache, key, value) => cache.put(key, new Response(JSON.stringify(value)));
const keptList = async () => (await read(OWN, SITE.list)) ?? { owner: "", pages: [] };
const signOutOwed = () => read(SHARED, SITE.signOut);

// The files go in before the page, so that an upgrade or a lost signal never leaves a page without its styles.
async function storePage(cache, url, owner) {
  const response = await ask(url, { headers: { "X-Offline-Copy": "1" }, redirect: "manual" });
  const page = await response.text();
  if (!response.ok || !page.includes(`data-owner="${owner}"`)) throw new Error(`${url} is not there to keep`);
  const files = [...new Set([...page.matchAll(FILES)].map((found) => found[2]))];
  await Promise.all(files.map(async (file) => {
    const answer = await ask(file);
    if (!answer.ok) throw new Error(`${file} is missing`);
    await cache.put(file + STORED_FILE, answer);
  }));
  const headers = new Headers(response.headers);
  for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
  await cache.put(url, new Response(page.replace(FILES, `$1$2${STORED_FILE}"`), { headers }));
  return files.map((file) => file + STORED_FILE);
}

async function dropAllBut(cache, wanted) {
  for (const request of await cache.keys()) {
    const { pathname, search } = new URL(request.url);
    if (!wanted.includes(pathname + search)) await cache.delete(request);
  }
}

async function storeOfflinePage() {
  const cache = await caches.open(SHARED);
  const files = await storePage(cache, SITE.fallback, "");
  await dropAllBut(cache, [SITE.fallback, SITE.signOut, ...files]);
}

// A refresh under way holds the deleted cache, so whatever it still writes goes nowhere.
const forget = () => caches.delete(OWN);

async function signOut(owner) {
  try {
    owner ||= (await keptList()).owner;
    if (owner) await write(await caches.open(SHARED), SITE.signOut, { owner });
  } finally {
    await forget();
  }
}

// Until the server hears of a sign-out, the phone's cookie still works. Throws if the server is out of reach.
// If it answers with a fault, the sign-out stays owed but bars no page, or the phone would be shut out for good.
async function finishSignOut() {
  const owed = await signOutOwed();
  if (!owed) return;
  const list = await ask(SITE.list);
  if (!list.ok) return;
  const { owner, token } = await list.json();
  if (owner === owed.owner) {
    const answer = await ask(SITE.signOut, { method: "POST", headers: { "X-CSRFToken": token }, redirect: "manual" });
    if (answer.type !== "opaqueredirect") return;
  }
  await (await caches.open(SHARED)).delete(SITE.signOut);
}

// A page straight from the server says who is signed in. That is enough to clear, should the signal go next.
async function noteOwner(owner) {
  const [kept, owed] = [await keptList(), await signOutOwed()];
  if (kept.owner && kept.owner !== owner) await forget();
  if (owed && owed.owner !== owner) await (await caches.open(SHARED)).delete(SITE.signOut);
}

async function refresh() {
  const cache = await caches.open(OWN);
  await finishSignOut();
  if (await signOutOwed()) return;
  const checked = Date.now();
  const { owner, pages: wanted } = await (await ask(SITE.list)).json();
  const before = await keptList();
  if (!owner) return forget();
  if (before.owner && before.owner !== owner) return forget().then(refresh);
  await write(cache, SITE.list, { ...before, owner });
  const pages = [];
  for (const page of wanted) {
    const old = before.pages.find((each) => each.url === page.url);
    try {
      const files = old?.mark === page.mark ? old.files : await storePage(cache, page.url, owner);
      pages.push({ ...page, files, checked });
    } catch {
      if (old) pages.push(old); // with its true age, until the next try
    }
  }
  await write(cache, SITE.list, { owner, pages });
  await dropAllBut(cache, [SITE.list, ...pages.flatMap((page) => [page.url, ...page.files])]);
  if (!(await caches.match(SITE.fallback, { cacheName: SHARED }))) await storeOfflinePage();
}

// One at a time. Those who ask meanwhile share the next, since this one may have missed their change.
let refreshing = Promise.resolve();
let nextRefresh = null;
function refreshSoon() {
  nextRefresh ??= refreshing = refreshing.then(() => {
    nextRefresh = null;
    return refresh().catch(() => {}); // no signal: what is stored stays
  });
  return nextRefresh;
}
