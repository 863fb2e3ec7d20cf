// Tells a tap that the player meant from the second half of a double tap, or one on a screen they had not seen.

const DOUBLE_TAP_MS = 400;
const KEYPAD_DOUBLE_TAP_MS = 130; // 6 6 6 is typed faster than two moves are made
const REACTION_MS = 300;
const FINGER_PIXELS = 16;

const within = (box, x, y) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
const meaning = ({ dataset }) => `${dataset.do} ${dataset.id}`;

export class Taps {
  last = null;
  changes = [];

  /** Call it just before the screen changes. `own` if that is the answer to this page's tap. */
  changing(own) {
    const buttons = [...(document.querySelector(".sheet") ?? document).querySelectorAll("button[data-do]")];
    const before = buttons.map((button) => ({ meaning: meaning(button), box: button.getBoundingClientRect() }));
    const time = performance.now();
    this.changes = [...this.unseenAt(time), { time, own, before }];
  }

  /** The changes that came too late to stop a finger. */
  unseenAt(time) {
    return this.changes.filter((change) => time - change.time < REACTION_MS);
  }

  /** Why the tap must not count, if it must not. `entries` counts the moves that the page has heard of. */
  objection(event, button, entries) {
    const box = button.getBoundingClientRect();
    const [x, y] = event.detail ? [event.clientX, event.clientY] : [box.x + box.width / 2, box.y + box.height / 2];
    const { last } = this;
    // Only ever compared with another tap's: after a sleep, an iPhone's events are on another clock than the page.
    const time = event.timeStamp;
    const again = last && (within(last.box, x, y) || Math.hypot(x - last.x, y - last.y) < FINGER_PIXELS);
    const keypad = last?.button === button && button.closest("[data-keypad]") && last.entries === entries;
    if (again && time - last.time < (keypad ? KEYPAD_DOUBLE_TAP_MS : DOUBLE_TAP_MS)) {
      if (!keypad) last.time = time;
      return "once";
    }
    for (const change of keypad ? [] : this.unseenAt(performance.now())) {
      // A late answer meets a finger that is already coming down again.
      if (change.own && again) return "once";
      // There may be two: the board scrolls on under the moves.
      const aimedAt = change.before.filter((each) => within(each.box, x, y)).map((each) => each.meaning);
      if (!change.own && aimedAt.length && !aimedAt.includes(meaning(button))) return "moved";
    }
    this.last = { button, box, x, y, time, entries };
    return null;
  }
}
