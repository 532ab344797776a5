// A guest's line to the host.

const DISMISSED = 4000;
const SILENCE = 15000;

const line = {
  /** @type {WebSocket | undefined} */
  socket: undefined,
  failures: 0,
  dismissed: false,
  timer: 0,
};

/** A guest's files are not sent to the host. */
const pickFiles = () => false;

/** @param {Page} page */
function connect(page) {
  /** @param {number} delay */
  function againAfter(delay) {
    clearTimeout(line.timer);
    line.timer = setTimeout(() => connect(page), delay);
  }

  bannerButton.onclick = () => connect(page);
  window.ononline = () => line.dismissed || connect(page);
  if (line.socket) {
    line.socket.onclose = line.socket.onmessage = null;
    line.socket.close();
  }
  const socket = new WebSocket(location.href.split("#")[0].replace(/^http/, "ws"));
  Object.assign(line, { socket, dismissed: false });
  againAfter(SILENCE);
  channel.post = undefined;
  socket.onopen = () => {
    Object.assign(channel, { frame: 0, sent: 0, waiting: undefined });
    channel.post = (text) => socket.readyState === WebSocket.OPEN && socket.send(text);
    page.open();
  };
  socket.onmessage = ({ data }) => {
    againAfter(SILENCE);
    if (!data) return;
    line.failures = 0;
    receive(page, data);
  };
  socket.onclose = ({ code, reason }) => {
    channel.post = undefined;
    line.dismissed = code === DISMISSED;
    page.lost(line.dismissed ? reason : "The host cannot be reached. Trying again…", line.dismissed);
    if (line.dismissed) clearTimeout(line.timer);
    else againAfter(Math.min(3000, 200 * 2 ** line.failures++));
  };
}
