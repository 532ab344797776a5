// Boards: their pictures, and what a pointer or fingers do to them.

/** @typedef {{shift: Point, scale: number}} Move Each point goes to `point * scale + shift`. */
/** @typedef {{marks: Mark[], pans: boolean, handles: Place[], tip: string, tip_place: Place | null}} Picture */
/** @typedef {"press" | "hold" | "drag" | "pan"} Doing */

const DOUBLE_CLICK = 400;
const MOST_BOARD_PIXELS = 6e6;

/** @type {Map<string, Picture>} */
const pictures = new Map();
/** The moves of each view that the host has yet to answer, which are shown meanwhile by moving the last picture.
 * @type {{id: string, number: number, move: Move}[]} */
let unanswered = [];
/** @type {{canvas: HTMLCanvasElement, start: Point, doing: Doing, frame: number, timer: number} | undefined} */
let gesture;
/** @type {Map<number, Point>} */
const fingers = new Map();
let firstClick = { time: -DOUBLE_CLICK, x: 0, y: 0 };

/** CSS pixels to one of the screens' units. */
const unit = () => Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
const boardCanvases = () => /** @type {HTMLCanvasElement[]} */ ([...document.querySelectorAll("canvas.board")]);
/** @param {Element} element */
const idOf = (element) => element.getAttribute("data-id") ?? "";

/** @param {MouseEvent} event */
function isSecondClick({ timeStamp: time, clientX: x, clientY: y }) {
  if (time - firstClick.time < DOUBLE_CLICK && Math.hypot(x - firstClick.x, y - firstClick.y) < 8) return true;
  firstClick = { time, x, y };
  return false;
}

/** @param {HTMLCanvasElement} canvas */
function paintBoard(canvas) {
  const picture = pictures.get(idOf(canvas));
  const { clientWidth, clientHeight } = canvas;
  if (!picture || !clientWidth || !clientHeight) return;
  const density = Math.min(devicePixelRatio, Math.sqrt(MOST_BOARD_PIXELS / clientWidth / clientHeight));
  const [width, height] = [clientWidth, clientHeight].map((length) => Math.round(length * density));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.style.touchAction = picture.pans || picture.handles.length ? "none" : "";
  const pen = penOf(canvas);
  pen.resetTransform();
  pen.clearRect(0, 0, width, height);
  pen.scale(density * unit(), density * unit());
  for (const { move } of unanswered.filter(({ id }) => id === idOf(canvas)).reverse()) {
    pen.transform(move.scale, 0, 0, move.scale, ...move.shift);
  }
  paintMarks(pen, picture.marks);
}

/** @type {Set<HTMLCanvasElement>} */
const unpainted = new Set();

/** @param {HTMLCanvasElement} canvas */
function paintSoon(canvas) {
  if (!unpainted.size) {
    requestAnimationFrame(() => {
      unpainted.forEach(paintBoard);
      unpainted.clear();
    });
  }
  unpainted.add(canvas);
}

/** @param {Record<string, Picture>} changed @param {number} heard The last input that the host has answered. */
function takePictures(changed, heard) {
  const answered = unanswered.filter(({ number }) => number <= heard).map(({ id }) => id);
  unanswered = unanswered.filter(({ number }) => number > heard);
  for (const canvas of boardCanvases()) {
    const id = idOf(canvas);
    const before = pictures.get(id);
    const picture = changed[id];
    if (picture) {
      const again = (/** @type {Mark} */ [, first, count]) => before?.marks.slice(first, first + count) ?? [];
      const marks = picture.marks.flatMap((mark) => (mark[0] === "again" ? again(mark) : [mark]));
      pictures.set(id, { ...picture, marks });
      if (picture.tip !== (before?.tip ?? "")) tipOnBoard(canvas, picture);
    }
    if (picture || answered.includes(id)) paintSoon(canvas);
  }
}

/** @param {HTMLCanvasElement} canvas @param {Picture} picture */
function tipOnBoard(canvas, { tip, tip_place }) {
  hideTip();
  if (!tip_place) return;
  const [x, y, width, height] = tip_place.map((length) => length * unit());
  const corner = canvas.getBoundingClientRect();
  const about = new DOMRect(corner.x + x, corner.y + y, width, height);
  tips.timer = setTimeout(() => showTip(tip, about), gesture?.doing === "hold" ? 0 : TIP_DELAY);
}

/** @param {HTMLCanvasElement} canvas @param {Move} move */
function moveView(canvas, move) {
  const id = idOf(canvas);
  const number = sendSoon({ type: "moveview", id, ...move }, ({ shift, scale }) => ({
    type: "moveview",
    id,
    shift: move.shift.map((by, axis) => by + shift[axis] * move.scale),
    scale: Math.max(0.01, Math.min(100, scale * move.scale)),
  }));
  unanswered.push({ id, number, move });
  paintSoon(canvas);
}

/** The move that zooms about one point, and takes it to another.
 * @param {Point} from @param {Point} to @param {number} scale @returns {Move} */
const carrying = (from, to, scale) => ({ shift: [to[0] - from[0] * scale, to[1] - from[1] * scale], scale });

/** @param {HTMLCanvasElement} canvas @param {{clientX: number, clientY: number}} event @returns {Point} */
function pointOn(canvas, event) {
  const { x, y } = canvas.getBoundingClientRect();
  return [(event.clientX - x) / unit(), (event.clientY - y) / unit()];
}

/** The middle of the first two fingers, and how far apart they are.
 * @returns {[Point, number]} */
function grip() {
  const [first, second = first] = fingers.values();
  const apart = Math.hypot(first[0] - second[0], first[1] - second[1]);
  return [[(first[0] + second[0]) / 2, (first[1] + second[1]) / 2], Math.max(10, apart)];
}

/** Give up a gesture whose end never came. What was being dragged goes back. */
function abandonGesture() {
  if (gesture) {
    const { canvas, start, doing, timer } = gesture;
    clearTimeout(timer);
    if (doing === "drag") send({ type: "drag", id: idOf(canvas), start, at: start, dropped: true });
    if (doing === "hold") send({ type: "hover", id: idOf(canvas), at: null });
  }
  gesture = undefined;
  fingers.clear();
}

/** @param {HTMLCanvasElement} canvas @param {PointerEvent} event */
function onPointerDown(canvas, event) {
  const id = idOf(canvas);
  const at = pointOn(canvas, event);
  if (event.isPrimary) abandonGesture(); // no other finger can still be down
  if (event.button === 2 || (event.button === 0 && event.ctrlKey)) {
    send({ type: "click", id, at, other: true });
  } else if (!gesture && event.button === 0) {
    const hold = () => {
      if (gesture?.doing !== "press") return;
      gesture.doing = "hold";
      send({ type: "hover", id, at });
    };
    const timer = event.pointerType === "touch" ? setTimeout(hold, TIP_DELAY) : 0;
    gesture = { canvas, start: at, doing: "press", frame: channel.frame, timer };
    fingers.set(event.pointerId, at);
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
  } else if (gesture?.canvas === canvas && ["press", "pan"].includes(gesture.doing) && pictures.get(id)?.pans) {
    gesture.doing = "pan";
    fingers.set(event.pointerId, at);
  }
}

/** @param {HTMLCanvasElement} canvas @param {PointerEvent} event */
function onPointerMove(canvas, event) {
  const id = idOf(canvas);
  const at = pointOn(canvas, event);
  if (event.pointerType !== "touch" && !event.buttons) abandonGesture();
  if (!gesture || !fingers.has(event.pointerId)) {
    if (event.pointerType !== "touch") sendSoon({ type: "hover", id, at });
    return;
  }
  const { start } = gesture;
  if (gesture.doing === "press") {
    if (Math.hypot(at[0] - start[0], at[1] - start[1]) < (event.pointerType === "touch" ? 10 : 5)) return;
    const { pans, handles = [] } = pictures.get(id) ?? {};
    const onAHandle = handles.some(
      ([x, y, w, h]) => start[0] >= x && start[0] < x + w && start[1] >= y && start[1] < y + h,
    );
    gesture.doing = pans && !onAHandle ? "pan" : "drag";
  }
  const [from, before] = grip();
  fingers.set(event.pointerId, at);
  const [to, after] = grip();
  if (gesture.doing === "pan") moveView(canvas, carrying(from, to, after / before));
  else sendSoon(gesture.doing === "hold" ? { type: "hover", id, at } : { type: "drag", id, start, at });
}

/** @param {HTMLCanvasElement} canvas @param {PointerEvent} event */
function onPointerUp(canvas, event) {
  if (!gesture || !fingers.delete(event.pointerId) || fingers.size) return;
  const id = idOf(canvas);
  const { start, doing, frame } = gesture;
  if (doing === "press") send({ type: "click", id, at: start, second: isSecondClick(event) }, frame);
  if (doing === "drag") send({ type: "drag", id, start, at: pointOn(canvas, event), dropped: true });
  if (doing === "hold") abandonGesture();
  clearTimeout(gesture?.timer);
  gesture = undefined;
}

/** A trackpad's pinch comes as a wheel with Ctrl held, and its sideways swipe pans.
 * @param {HTMLCanvasElement} canvas @param {WheelEvent} event */
function onWheel(canvas, event) {
  if (!pictures.get(idOf(canvas))?.pans) return;
  event.preventDefault();
  const at = pointOn(canvas, event);
  const [across, down] = [event.deltaX, event.deltaY].map((delta) => (event.deltaMode ? 33 * delta : delta));
  const within = (/** @type {number} */ most) => Math.max(-most, Math.min(most, down));
  if (event.ctrlKey) moveView(canvas, carrying(at, at, Math.exp(-within(30) / 100)));
  else if (Math.abs(across) > Math.abs(down)) moveView(canvas, { shift: [-across, -down], scale: 1 });
  else moveView(canvas, carrying(at, at, 1.15 ** (-within(500) / 100)));
}

/** Safari has events of its own for a trackpad's pinch.
 * @param {HTMLCanvasElement} canvas */
function followSafarisPinch(canvas) {
  let before = 1;
  for (const type of ["gesturestart", "gesturechange"]) {
    canvas.addEventListener(type, (/** @type {any} */ event) => {
      if (!pictures.get(idOf(canvas))?.pans) return;
      event.preventDefault();
      const at = pointOn(canvas, event);
      if (type === "gesturechange" && !fingers.size) moveView(canvas, carrying(at, at, event.scale / before));
      before = event.scale;
    });
  }
}

function newBoardCanvas() {
  const canvas = document.createElement("canvas");
  canvas.className = "board";
  canvas.setAttribute("role", "img");
  canvas.onpointerdown = (event) => onPointerDown(canvas, event);
  canvas.onpointermove = (event) => onPointerMove(canvas, event);
  canvas.onpointerup = (event) => onPointerUp(canvas, event);
  canvas.onpointercancel = (event) => fingers.has(event.pointerId) && abandonGesture();
  canvas.onpointerleave = (event) =>
    event.pointerType === "touch" || send({ type: "hover", id: idOf(canvas), at: null });
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.addEventListener("wheel", (event) => onWheel(canvas, event), { passive: false });
  followSafarisPinch(canvas);
  return canvas;
}
