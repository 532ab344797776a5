// Shows each frame that the game sends. The page holds no rule, and nothing of the game but what is on show.

const WIDEST = 4096;
const RESIZING = 120; // milliseconds between reports of size
const DOWNLOADING = 60_000; // milliseconds for which a file is held
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const banner = /** @type {HTMLElement} */ (document.querySelector("#status"));
const [bannerWords, bannerButton] = /** @type {HTMLElement[]} */ ([...banner.children]);
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Part | undefined} */
let tree;
/** @type {AudioContext | undefined} */
let speaker;
/** @type {Map<number, AudioBuffer>} */
const recordings = new Map();
const sizes = { sent: "", sentAt: -RESIZING, timer: 0, touch: matchMedia("(pointer: coarse)").matches };

// A pupil's ticket brings them back to their desk. The tab's history keeps it where cookies are blocked.

function keptTicket() {
  try {
    return sessionStorage.getItem("ticket") ?? "";
  } catch {
    return history.state?.ticket ?? "";
  }
}

/** @param {string} ticket */
function keepTicket(ticket) {
  try {
    sessionStorage.setItem("ticket", ticket);
  } catch {
    history.replaceState({ ticket }, "");
  }
}

function sendSize() {
  /** @param {Element} element */
  const sizeOf = (element) =>
    [element.clientWidth, element.clientHeight].map((length) => Math.min(WIDEST, Math.round(length / unit())));
  const boards = Object.fromEntries(boardCanvases().map((canvas) => [idOf(canvas), sizeOf(canvas)]));
  const size = { type: "size", room: sizeOf(document.body), boards, touch: sizes.touch, still: stillness.matches };
  if (JSON.stringify(size) === sizes.sent) return;
  Object.assign(sizes, { sent: JSON.stringify(size), sentAt: performance.now() });
  send({ ...size, ticket: keptTicket() });
}

function sendSizeSoon() {
  clearTimeout(sizes.timer);
  sizes.timer = setTimeout(sendSize, sizes.sentAt + RESIZING - performance.now());
}

const resizing = new ResizeObserver((changes) => {
  for (const { target } of changes) if (target instanceof HTMLCanvasElement) paintSoon(target);
  showWhatGoesOn();
  sendSizeSoon();
});

/** @param {Element} scroller */
const isAtItsEnd = (scroller) => scroller.scrollTop + scroller.clientHeight > scroller.scrollHeight - 4;

function showWhatGoesOn() {
  for (const scroller of main.querySelectorAll(".scrolls")) scroller.classList.toggle("goes-on", !isAtItsEnd(scroller));
}

/** @param {string} words @param {boolean} [mayTryAgain] */
function showStatus(words, mayTryAgain = false) {
  if (bannerWords.textContent !== words) bannerWords.textContent = words;
  bannerButton.hidden = !mayTryAgain;
  banner.classList.toggle("clear", !words);
}

/** How far each scroller was scrolled, of those that come back as they were left. @type {Map<string, number>} */
const scrollPlaces = new Map();

/** @param {Element} scroller */
const nameOf = (scroller) => `${idOf(scroller.closest(".layers > *") ?? scroller)}: ${idOf(scroller)}`;

/** @param {Patch} patch @param {boolean} fresh */
function showTree(patch, fresh) {
  const scrollers = [...main.querySelectorAll(".lasts")];
  if (fresh) scrollPlaces.clear();
  else for (const each of scrollers) scrollPlaces.set(nameOf(each), each.scrollTop);
  const scrolledBack = [...main.querySelectorAll(".follows")].filter((each) => !isAtItsEnd(each));
  const canvases = boardCanvases();
  const shut = [...main.querySelectorAll("[aria-expanded=false]")];
  tree = patched(patch, fresh ? undefined : tree);
  if (fresh) main.replaceChildren(tree.element);
  for (const layer of tree.parts) layer.element.inert = layer !== tree.parts.at(-1);
  for (const each of main.querySelectorAll(".lasts"))
    if (!scrollers.includes(each)) each.scrollTop = scrollPlaces.get(nameOf(each)) ?? 0;
  for (const each of main.querySelectorAll(".follows"))
    if (!scrolledBack.includes(each)) each.scrollTop = each.scrollHeight;
  for (const line of shut.filter((each) => each.matches("[aria-expanded=true]"))) {
    for (const each of [line.closest(".column"), line]) each?.scrollIntoView({ block: "nearest" });
  }
  for (const canvas of canvases) if (!canvas.isConnected) resizing.unobserve(canvas);
  for (const canvas of boardCanvases()) if (!canvases.includes(canvas)) resizing.observe(canvas);
  for (const id of pictures.keys()) if (!boardCanvases().some((canvas) => idOf(canvas) === id)) pictures.delete(id);
  showWhatGoesOn();
  sendSizeSoon();
}

/** @param {Record<string, string>} sounds @param {number[]} played @param {number} sampleRate */
function playSounds(sounds, played, sampleRate) {
  for (const [number, base64] of Object.entries(sounds)) {
    const samples = Float32Array.from(new Int16Array(bytesOf(base64).buffer), (sample) => sample / 32768);
    const recording = new AudioBuffer({ length: samples.length, sampleRate });
    recording.copyToChannel(samples, 0);
    recordings.set(Number(number), recording);
  }
  for (const number of played) {
    if (speaker?.state !== "running") return;
    const source = new AudioBufferSourceNode(speaker, { buffer: recordings.get(number) });
    source.connect(speaker.destination);
    source.start();
  }
}

/** @param {string} name @param {Blob} content */
function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { download: name, href }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOADING);
}

/** Paint a picture, and download it as a PNG. @param {string} name @param {[Mark[], Point, number]} still */
function downloadStill(name, [marks, [width, height], scale]) {
  const canvas = Object.assign(document.createElement("canvas"), { width: width * scale, height: height * scale });
  penOf(canvas).scale(scale, scale);
  paintMarks(penOf(canvas), marks);
  canvas.toBlob((content) => content && download(name, content));
}

/** @param {any} frame */
function showFrame(frame) {
  showStatus("");
  if (frame.fresh) for (const kept of [arts, sprites, pictures]) kept.clear();
  for (const [number, art] of Object.entries(frame.arts ?? {})) arts.set(Number(number), art);
  for (const [name, colour] of Object.entries(frame.colours ?? {})) {
    document.documentElement.style.setProperty(`--${name}`, colour);
  }
  if (frame.tree) showTree(frame.tree, frame.fresh);
  keyboard.shortcuts = frame.keys ?? keyboard.shortcuts;
  settleEntries(frame.heard);
  takePictures(frame.boards ?? {}, frame.heard);
  const layer = tree?.parts.at(-1)?.element;
  if (layer && frame.tree) {
    keepTheFocus(layer);
    announce(layer);
  }
  if (frame.ticket !== undefined) keepTicket(frame.ticket);
  for (const [name, content] of Object.entries(frame.files ?? {})) download(name, new Blob([bytesOf(content)]));
  for (const [name, still] of Object.entries(frame.stills ?? {})) downloadStill(name, still);
  playSounds(frame.sounds ?? {}, frame.play ?? [], frame.rate);
}

const page = {
  open() {
    unanswered = [];
    sizes.sent = "";
    sendSize();
  },
  frame: showFrame,
  /** @param {string} why @param {boolean} forGood */
  lost(why, forGood) {
    showStatus(why, forGood);
    if (forGood) main.replaceChildren();
  },
};

// A browser allows sound only after a touch or a key.
for (const type of ["pointerup", "keydown"]) {
  addEventListener(type, () => {
    if (!(navigator.userActivation?.isActive ?? true) || !window.AudioContext) return;
    speaker ??= new AudioContext();
    if (speaker.state !== "running") speaker.resume().catch(() => {});
  });
}
addEventListener("pointerup", ({ pointerType }) => {
  sizes.touch ||= pointerType === "touch";
  sendSizeSoon();
});
addEventListener("scroll", showWhatGoesOn, true);
stillness.addEventListener("change", sendSizeSoon);
resizing.observe(document.body);
Promise.allSettled([...document.fonts].map((font) => font.load())).then(() => connect(page));
