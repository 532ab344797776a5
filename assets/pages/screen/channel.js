// Sends input to the game, by the line in guest/ or in site/. game/platforms/page/messages.py has what travels.

/** @typedef {{type: string, id?: string, [field: string]: any}} Input */
/** @typedef {{open: () => void, frame: (frame: any) => void, lost: (why: string, forGood: boolean) => void}} Page */

const PACE = 20; // milliseconds between the inputs that a moving pointer makes

const channel = {
  /** It is there while the line is open. @type {((text: string) => void) | undefined} */
  post: undefined,
  frame: 0, // the last that was shown
  sent: 0, // the number of the last input
  /** @type {Input | undefined} */
  waiting: undefined,
  lastSentAt: 0,
};

/** @param {Input} [done] */
function transmit(done, frame = channel.frame) {
  if (!channel.post) return;
  channel.post(JSON.stringify({ frame, number: done ? ++channel.sent : 0, done }));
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

/** Show a frame, and say that it has come. @param {Page} page @param {string} text */
function receive(page, text) {
  const frame = JSON.parse(text);
  page.frame(frame);
  channel.frame = frame.number;
  transmit();
}
