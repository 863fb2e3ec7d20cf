// Joins the terminal, the fingers and the connection.

import { Connection } from "./connection.js";
import { remember, websocketAddress } from "./place.js";
import { buildClient, fitToScreen } from "./terminal.js";
import { followTouches } from "./touch.js";

const notice = document.getElementById("notice");
const comeBack = notice.querySelector("button");
const texts = JSON.parse(notice.dataset.texts);
const say = (key) => texts[key][document.documentElement.lang];
const client = buildClient();
const { element, terminal } = client;
let choosingSeat = false;

function tell(text, waitsForTap = false) {
  notice.querySelector("p").textContent = text;
  comeBack.textContent = say("come_back");
  comeBack.hidden = !waitsForTap;
  notice.hidden = false;
}

const connection = new Connection({
  address: () => websocketAddress(element.dataset.sessionWebsocketUrl, terminal),
  opened() {
    choosingSeat = false;
    tell(say("connecting"));
    client.sendSize(); // the phone may have been turned since the address was made
  },
  output: (bytes) => terminal.write(bytes),
  place(place) {
    remember(place, choosingSeat && Boolean(place.seat));
    choosingSeat = !place.seat;
    document.documentElement.lang = place.lang;
    document.body.classList.toggle("light", place.theme.endsWith("light"));
    notice.hidden = true;
    if (matchMedia("(pointer: fine)").matches) terminal.focus();
  },
  down: (reason, waitsForTap) => tell(say(reason), waitsForTap),
  refused: tell,
});

function startAfresh() {
  tell(say("connecting"));
  connection.open();
}

client.socket = connection; // the client sends keys, size and focus through this
element.terminal = terminal; // for scripts that read the screen, which is drawn on a canvas
followTouches(element, terminal, (keys) => connection.send(JSON.stringify(["stdin", keys])));
comeBack.addEventListener("click", startAfresh);
window.addEventListener("popstate", startAfresh);
window.addEventListener("resize", () => fitToScreen(client));
fitToScreen(client);
connection.open();
