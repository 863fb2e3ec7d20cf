// Fingers as a mouse: a tap is a click, and a drag turns the wheel. xterm.js does neither for an app.

const TAP_SLACK_PIXELS = 12;
const LEFT_BUTTON = 0;
const WHEEL_UP = 64;
const WHEEL_DOWN = 65;

export function followTouches(element, terminal, type) {
  const screen = element.querySelector(".xterm-screen");
  // Each finger by itself, so that a palm on the edge does not swallow a tap.
  const fingers = new Map();

  function land({ clientX: x, clientY: y }) {
    const box = screen.getBoundingClientRect();
    const rowHeight = box.height / terminal.rows;
    const within = (index, count) => Math.min(Math.max(Math.floor(index), 0), count - 1) + 1;
    const column = within(((x - box.left) / box.width) * terminal.cols, terminal.cols);
    const row = within((y - box.top) / rowHeight, terminal.rows);
    return { x, y, rowHeight, cell: `${column};${row}`, dragged: false, rowsScrolled: 0 };
  }

  function drag(finger, { clientX: x, clientY: y }) {
    finger.dragged ||= Math.hypot(x - finger.x, y - finger.y) > TAP_SLACK_PIXELS;
    const steps = Math.trunc((finger.y - y) / finger.rowHeight) - finger.rowsScrolled;
    if (finger.dragged && steps) {
      finger.rowsScrolled += steps;
      type(`\x1b[<${steps > 0 ? WHEEL_DOWN : WHEEL_UP};${finger.cell}M`.repeat(Math.abs(steps)));
    }
  }

  function on(name, handle) {
    const listener = (event) => {
      // Otherwise the browser adds a click of its own, zooms on a double tap, and focuses the terminal.
      if (event.cancelable) event.preventDefault();
      event.stopPropagation();
      for (const touch of event.changedTouches) handle(touch, fingers.get(touch.identifier));
    };
    element.addEventListener(name, listener, { capture: true, passive: false });
  }

  on("touchstart", (touch) => fingers.set(touch.identifier, land(touch)));
  on("touchmove", (touch, finger) => finger && drag(finger, touch));
  on("touchcancel", (touch) => fingers.delete(touch.identifier));
  on("touchend", (touch, finger) => {
    fingers.delete(touch.identifier);
    if (finger && !finger.dragged) {
      type(`\x1b[<${LEFT_BUTTON};${finger.cell}M\x1b[<${LEFT_BUTTON};${finger.cell}m`);
    }
  });
}
