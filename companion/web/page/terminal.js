// The xterm.js terminal inside textual-serve's script, and the size of its letters.

const FONTS = 'Menlo, "DejaVu Sans Mono", "Droid Sans Mono", Consolas, monospace';
const LARGEST_FONT = 24;
const SMALLEST_FONT = 6;
const PHONE_BELOW_PIXELS = 600;
const PHONE = { cols: 40, rows: 34 };
const DESK = { cols: 80, rows: 24 };

/**
 * textual-serve's script builds its client on load and exports nothing. The client is caught as it sets
 * its first field of its own, so that the page can size the font and keep the connection itself.
 */
export function buildClient() {
  const unused = { get: () => ({ activate() {}, dispose() {} }), set() {} };
  let client;
  Object.defineProperty(Object.prototype, "websocket_url", {
    configurable: true,
    set() {
      client = this;
      // Its canvas renderer replaces WebGL anyway, and a player's text must not turn into a link.
      Object.defineProperties(client, { webglAddon: unused, weblinksAddon: unused, connect: { value() {} } });
    },
  });
  try {
    window.onload();
  } finally {
    delete Object.prototype.websocket_url;
    window.onload = window.onresize = null;
  }
  client.terminal.options.fontFamily = FONTS;
  client.terminal.textarea.inputMode = "none"; // no on-screen keyboard; a real one still types
  return client;
}

/** The largest letters with which the layout for this shape of screen still fits. */
export function fitToScreen({ terminal, fitAddon, element }) {
  const { clientWidth: width, clientHeight: height } = element;
  const wanted = width < PHONE_BELOW_PIXELS && height > width ? PHONE : DESK;
  // No monospace letter is narrower than half its size, or lower than its size.
  let size = Math.min(LARGEST_FONT, Math.floor((2 * width) / wanted.cols), Math.floor(height / wanted.rows));
  for (; size >= SMALLEST_FONT; size -= 0.25) {
    terminal.options.fontSize = size;
    const room = fitAddon.proposeDimensions();
    if (!room || (room.cols >= wanted.cols && room.rows >= wanted.rows)) break;
  }
  fitAddon.fit();
}
