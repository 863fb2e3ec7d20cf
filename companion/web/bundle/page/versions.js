// The first download, and the step to a newer version.

import { bundle, raise, stop } from "./banners.js";

export const scope = new URL("..", import.meta.url).href;
const workers = navigator.serviceWorker;
const register = () => workers.register(`${scope}service-worker.js`, { updateViaCache: "none" });
const LEAST_MS_BETWEEN_RELOADS = 3000;

/** Whether a service worker comes to be active. */
function activation(worker) {
  return new Promise((settle) => {
    const look = () => ["activated", "redundant"].includes(worker.state) && settle(worker.state === "activated");
    worker.addEventListener("statechange", look);
    look();
  });
}

/** This page has come from the network. Loaded again, it comes from the phone. */
export async function install() {
  if (!workers) return stop("unable");
  const bar = raise("downloading", { kind: "alone" }).appendChild(document.createElement("progress"));
  new BroadcastChannel(scope).onmessage = ({ data }) => (bar.value = data);
  try {
    const { installing, waiting, active } = await register();
    if (!(await activation(installing ?? waiting ?? active))) return stop("download_failed");
    // A browser that passes the service worker by would come back here for ever.
    if (Date.now() - sessionStorage.getItem(scope) < LEAST_MS_BETWEEN_RELOADS) return stop("unable");
    sessionStorage.setItem(scope, Date.now());
    location.reload();
  } catch (error) {
    stop(navigator.onLine ? "unable" : "download_failed", error.message);
  }
}

/** Gives the newest version that is whole on the phone. */
async function ask(message) {
  const [{ active }, { port1, port2 }] = [await workers.ready, new MessageChannel()];
  active.postMessage(message, [port2]);
  return new Promise((settle) => (port1.onmessage = ({ data }) => settle(data)));
}

export const hasNewer = async () => (await ask("newest")) !== bundle.version;
export const takeNewer = () => ask("take").then(() => location.reload());

/** An installed app may stay open for weeks, so it looks whenever it comes back into view. */
export function watchForNewer(found) {
  const tell = async () => (await hasNewer()) && found();
  const look = () => document.hidden || workers.ready.then((each) => each.update()).catch(() => {});
  workers.addEventListener("controllerchange", tell);
  document.addEventListener("visibilitychange", look);
  tell();
  look();
}
