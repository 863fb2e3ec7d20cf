// Runs Python. With each update it sends the files that have changed, which the page stores before showing it.

import { Mailbox } from "./mailbox.js";
import { loadPyodide } from "./pyodide.mjs";

const [HOME, PACKAGES, PASSING] = ["/companion", "/packages", "/passing"];
const LARGEST_PICKED_BYTES = 256 * 2 ** 20 + 1; // just over the limit of a backup, which Python then names
const fetched = async (name) => new Uint8Array(await (await fetch(name)).arrayBuffer());
const starting = Promise.all([
  loadPyodide({ env: { COMPANION_HOME: HOME, PYDANTIC_DISABLE_PLUGINS: "1" } }),
  fetched("first.pack"),
]);
const stamps = new Map();
const nextTurn = new MessageChannel();
let FS, device, mailbox, complete;
let [lastSerial, handedOver, turnIsDue] = [0, [], false];

function write(path, bytes) {
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, bytes, { canOwn: true });
}

function unpack(pack) {
  let start = pack.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, start)))) {
    write(`${PACKAGES}/${name}`, pack.subarray(start, (start += size)));
  }
}

function* walk(folder) {
  for (const name of FS.readdir(folder).filter((each) => !each.startsWith("."))) {
    const [path, { mode, mtime, size, ino }] = [`${folder}/${name}`, FS.stat(`${folder}/${name}`)];
    if (FS.isDir(mode)) yield* walk(path);
    else yield { path, mtime: +mtime, stamp: `${ino} ${size} ${+mtime}` };
  }
}

function changedFiles() {
  const [gone, changed, now] = [new Set(stamps.keys()), [], Date.now()];
  for (const { path, mtime, stamp } of walk(HOME)) {
    gone.delete(path);
    if (stamps.get(path) !== stamp) changed.push({ path, mtime, bytes: FS.readFile(path) });
    stamps.set(path, mtime === now ? "" : stamp); // it could change again within this tick of the clock
  }
  for (const path of gone) stamps.delete(path);
  return [...changed, ...[...gone].map((path) => ({ path }))];
}

function handOver(name) {
  handedOver.push(new File([FS.readFile(name)], name));
  FS.unlink(name);
}

async function start({ files, memory }) {
  const [python, pack] = await starting;
  ({ FS } = self.python = python); // for the developer's console
  unpack(pack);
  python.pyimport("sys").path.insert(0, PACKAGES);
  for (const folder of [HOME, PASSING]) FS.mkdirTree(folder);
  FS.chdir(PASSING);
  for (const { path, bytes, mtime } of files) {
    write(path, bytes);
    FS.utime(path, mtime, mtime);
  }
  for (const { path, stamp } of walk(HOME)) stamps.set(path, stamp);
  mailbox = new Mailbox(memory);
  python.pyimport("companion.startup").tune_process();
  const interrupted = () => open(mailbox.collect(lastSerial + 1));
  device = python.pyimport("companion.web.bundle.device").Device(interrupted, handOver);
  python.setInterruptBuffer(mailbox.head);
}

function report(act, more = {}) {
  try {
    const update = act();
    if (update) postMessage({ ...more, update, files: changedFiles(), handedOver: handedOver.splice(0) });
  } catch (error) {
    postMessage({ ...more, error: String(error.message ?? error) });
  }
  complete ??= fetched("later.pack").then(unpack);
  if (!turnIsDue) complete.then(() => nextTurn.port2.postMessage(0));
  turnIsDue = true;
}

/** A letter may come twice: through the mailbox, and by post. */
function open(letter) {
  if (!letter || letter.serial <= lastSerial) return;
  const { serial, hello, tap, picked } = letter;
  lastSerial = serial;
  report(() => {
    if (picked) {
      const bytes = new FileReaderSync().readAsArrayBuffer(picked.slice(0, LARGEST_PICKED_BYTES));
      write(`${PASSING}/${picked.name}`, new Uint8Array(bytes));
    }
    return hello ? device.greet(JSON.stringify(hello)) : device.answer(JSON.stringify(tap));
  }, { serial, first: Boolean(hello), tap });
}

nextTurn.port1.onmessage = () => {
  turnIsDue = false;
  if (device.has_work) report(() => device.work());
};

onmessage = ({ data }) => {
  if (data.files) {
    start(data).then(() => open(data.letter), (error) => postMessage({ first: true, error: String(error.message) }));
  } else if (data.resend) {
    for (const path of stamps.keys()) stamps.set(path, "");
    postMessage({ files: changedFiles() });
  } else open(data);
};
