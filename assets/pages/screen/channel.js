// The line to the host. game/platforms/page/messages.py has what travels on it.

/** @typedef {{type: string, id?: string, [field: string]: any}} Input */

const DISMISSED = 4000;
const SILENCE = 15000;
const PACE = 20; // milliseconds between the inputs that a moving pointer makes

const channel = {
  /** @type {WebSocket | undefined} */
  socket: undefined,
  frame: 0, // the last that was shown
  sent: 0, // the number of the last input
  /** @type {Input | undefined} */
  waiting: undefined,
  lastSentAt: 0,
  failures: 0,
  dismissed: false,
  timer: 0,
};

/** @param {Input} [done] */
function transmit(done, frame = channel.frame) {
  if (channel.socket?.readyState !== WebSocket.OPEN) return;
  channel.socket.send(JSON.stringify({ frame, number: done ? ++channel.sent : 0, done }));
  if (done) channel.lastSentAt = performance.now();
}

function sendWhatWaits() {
  if (channel.waiting) transmit(channel.waiting);
  channel.waiting = undefined;
}

/** `frame` is the one that the player was looking at, if that is not the last.
 * @param {Input} done @param {number} [frame] */
function send(done, frame) {
  sendWhatWaits();
  transmit(done, frame);
}

/** Send an input that a later one of its kind can stand for. Return the number that it will have.
 * @param {Input} done @param {(earlier: Input) => Input} [joined] */
function sendSoon(done, joined = () => done) {
  const earlier = channel.waiting;
  if (earlier?.type === done.type && earlier.id === done.id) {
    channel.waiting = joined(earlier);
  } else {
    sendWhatWaits();
    channel.waiting = done;
    setTimeout(sendWhatWaits, channel.lastSentAt + PACE - performance.now());
  }
  return channel.sent + 1;
}

/** @param {{open: () => void, frame: (frame: any) => void, lost: (why: string, forGood: boolean) => void}} page */
function connect(page) {
  /** @param {number} delay */
  function againAfter(delay) {
    clearTimeout(channel.timer);
    channel.timer = setTimeout(() => connect(page), delay);
  }

  if (channel.socket) {
    channel.socket.onclose = channel.socket.onmessage = null;
    channel.socket.close();
  }
  const socket = new WebSocket(location.href.split("#")[0].replace(/^http/, "ws"));
  Object.assign(channel, { socket, dismissed: false });
  againAfter(SILENCE);
  socket.onopen = () => {
    Object.assign(channel, { frame: 0, sent: 0, waiting: undefined });
    page.open();
  };
  socket.onmessage = ({ data }) => {
    againAfter(SILENCE);
    if (!data) return;
    const frame = JSON.parse(data);
    page.frame(frame);
    Object.assign(channel, { frame: frame.number, failures: 0 });
    transmit();
  };
  socket.onclose = ({ code, reason }) => {
    channel.dismissed = code === DISMISSED;
    page.lost(channel.dismissed ? reason : "The host cannot be reached. Trying again…", channel.dismissed);
    if (channel.dismissed) clearTimeout(channel.timer);
    else againAfter(Math.min(3000, 200 * 2 ** channel.failures++));
  };
}
