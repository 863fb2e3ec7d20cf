// Keeps each version whole in a cache of its own, and serves the one that the page has last taken.
// BUNDLE, above, describes the newest. Which service worker is active has no bearing on which one is played.

const { scope } = registration;
const cacheOf = (name) => `companion ${scope} ${name}`;
const TAKEN = `${scope}taken`;
const TYPES = {
  html: "text/html; charset=utf-8", txt: "text/plain; charset=utf-8", css: "text/css", js: "text/javascript",
  mjs: "text/javascript", json: "application/json", png: "image/png", wasm: "application/wasm",
};
const HEADERS = {
  // Only a page with these two may share memory with its worker, and static hosts do not send them.
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
  "Content-Security-Policy":
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src 'self' data:",
};

const find = (name, address) => caches.match(address, { cacheName: cacheOf(name), ignoreSearch: true });
/** The page is the last file to be stored. */
const isWhole = async (version) => Boolean(await find(version, `${scope}index.html`));

async function taken() {
  const version = await (await find("choice", TAKEN))?.text();
  return version && (await isWhole(version)) ? version : BUNDLE.version;
}

async function take(version) {
  await (await caches.open(cacheOf("choice"))).put(TAKEN, new Response(version));
}

async function download() {
  const response = await fetch(`${BUNDLE.version}/download.pack`, { cache: "no-store" });
  const [reader, chunks, progress] = [response.body.getReader(), [], new BroadcastChannel(scope)];
  for (let got = 0, chunk; (chunk = (await reader.read()).value); ) {
    chunks.push(chunk);
    progress.postMessage((got += chunk.length) / BUNDLE.size);
  }
  const packed = new Blob(chunks);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await packed.arrayBuffer()));
  if (Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") !== BUNDLE.sha256) {
    throw new Error("The download is not what was published.");
  }
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

async function install() {
  if (!(await isWhole(BUNDLE.version))) {
    const [contents, cache] = await Promise.all([download(), caches.open(cacheOf(BUNDLE.version))]);
    let start = 0;
    for (const [name, size] of BUNDLE.files) {
      const headers = { ...HEADERS, "Content-Type": TYPES[name.split(".").pop()] ?? "application/octet-stream" };
      await cache.put(scope + name, new Response(contents.slice(start, (start += size)), { headers }));
    }
  }
  await take(await taken());
  await skipWaiting();
}

async function tidy() {
  if (registration.installing) return; // a still newer version is being stored
  const wanted = ["choice", BUNDLE.version, await taken()].map(cacheOf);
  for (const name of await caches.keys()) {
    if (name.startsWith(cacheOf("")) && !wanted.includes(name)) await caches.delete(name);
  }
}

async function respond(request) {
  const path = request.url.slice(scope.length).split(/[?#]/)[0] || "index.html";
  const version = path.match(/^(app-\w+)\//)?.[1] ?? (await taken());
  const kept = await find(version, scope + path);
  // Something has emptied the caches, so the first page will install it all again.
  if (!kept && path === "index.html") await registration.unregister();
  return kept ?? fetch(request);
}

async function answer({ data, ports: [port] }) {
  const whole = await isWhole(BUNDLE.version);
  if (whole && data === "take") await take(BUNDLE.version).then(tidy);
  port.postMessage(whole ? BUNDLE.version : await taken());
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(tidy()));
addEventListener("message", (event) => event.waitUntil(answer(event)));
addEventListener("fetch", (event) => event.request.url.startsWith(scope) && event.respondWith(respond(event.request)));
