// Finds the faults in a page's layout. audit.py runs this inside a function, so the page never sees these names.

const LEAST_TEXT = 14;
const LEAST_TARGET = 40;
const LEAST_BOARD = 120;
const SLACK = 1; // Browsers round to whole pixels.
const INSET = 4; // A rounded end does not reach the edge of its box.
const BUTTONS = "button, summary, [role=button], input:is([type=button], [type=submit])";
const CONTROLS = `${BUTTONS}, input, select, textarea, [role=slider], [role=textbox]`;
const ROOT = document.documentElement;
const RANGE = new Range();

/** A board that asks to be thinner than a button is a strip of marks, and has not been squeezed.
 * @param {Element} element */
function isAWholeBoard(element) {
  if (!element.matches("canvas.board")) return false;
  return !(element.parentElement?.style.height && element.clientHeight < LEAST_TARGET);
}

/** @typedef {{left: number, right: number, top: number, bottom: number}} Box */
/** @typedef {{element: Element, text?: Text}} Thing A thing is a control, or a piece of text in its element. */
/** @typedef {{start: "left" | "top", end: "right" | "bottom", overflow: "overflowX" | "overflowY",
 *   scrolled: "scrollLeft" | "scrollTop", length: "scrollWidth" | "scrollHeight"}} Axis */

/** @type {Axis[]} */
const AXES = [
  { start: "left", end: "right", overflow: "overflowX", scrolled: "scrollLeft", length: "scrollWidth" },
  { start: "top", end: "bottom", overflow: "overflowY", scrolled: "scrollTop", length: "scrollHeight" },
];

/**
 * @template T
 * @param {(element: Element) => T} find
 * @returns {(element: Element) => T}
 */
function remembered(find) {
  const answers = new Map();
  return (element) => {
    if (!answers.has(element)) answers.set(element, find(element));
    return answers.get(element);
  };
}

const styleOf = remembered((element) => getComputedStyle(element));

/** The viewport takes its overflow from the root, or else from the body. */
const overflowOf = remembered((element) => {
  const giver = styleOf(ROOT).overflow === "visible" ? document.body : ROOT;
  if (element !== ROOT && element === giver) return { overflowX: "visible", overflowY: "visible" };
  const { overflowX, overflowY } = styleOf(element === ROOT ? giver : element);
  if (element !== ROOT) return { overflowX, overflowY };
  return { overflowX: overflowX.replace("visible", "auto"), overflowY: overflowY.replace("visible", "auto") };
});

/** @param {Element} element @param {Axis} axis */
function scrolls(element, axis) {
  return ["auto", "scroll"].includes(overflowOf(element)[axis.overflow]);
}

/**
 * These are the elements that clip an element's content, from itself outwards. The root stands for the viewport,
 * and is missing for what is fixed to it.
 * @type {(element: Element) => Element[]}
 */
const framesOf = remembered((element) => {
  if (element === ROOT) return [ROOT];
  const { position, display } = styleOf(element);
  const placed = position === "absolute" || position === "fixed";
  /** @type {Element | null} */
  let parent = element.parentElement;
  if (placed && element instanceof HTMLElement) parent = element.offsetParent;
  if (position === "absolute" && parent === document.body && styleOf(parent).position === "static") parent = ROOT;
  const clips = Object.values(overflowOf(element)).some((overflow) => overflow !== "visible");
  const hasBox = display !== "inline" && display !== "contents";
  return [...(clips && hasBox ? [element] : []), ...(parent ? framesOf(parent) : [])];
});

/** @param {Element} frame @returns {Box} */
function measureInside(frame) {
  if (frame === ROOT) return { left: 0, top: 0, right: ROOT.clientWidth, bottom: ROOT.clientHeight };
  const { x, y } = frame.getBoundingClientRect();
  const [left, top] = [x + frame.clientLeft, y + frame.clientTop];
  return { left, top, right: left + frame.clientWidth, bottom: top + frame.clientHeight };
}

let insideOf = remembered(measureInside); // Scrolling outdates it.

/** @param {Box} a @param {Box} b @returns {Box} */
function shared(a, b) {
  return {
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

/** @param {Box} box */
function hasRoom(box) {
  return box.right - box.left > SLACK && box.bottom - box.top > SLACK;
}

/** @param {Thing} thing */
function framesAround({ element, text }) {
  return framesOf(element).filter((frame) => text || frame !== element);
}

/** Text has a box for each line, less the room that its font keeps above and below the letters. @param {Thing} thing */
function boxesOf({ element, text }) {
  if (!text) return [element.getBoundingClientRect()];
  RANGE.setStart(text, text.data.search(/\S/));
  RANGE.setEnd(text, text.data.trimEnd().length);
  const size = Number.parseFloat(styleOf(element).fontSize);
  return [...RANGE.getClientRects()].filter(hasRoom).map(({ x, y, width, height }) => {
    const spare = Math.max(0, height - size) / 2;
    return new DOMRect(x, y + spare, width, height - 2 * spare);
  });
}

/** Returns the part of a box that the frames let through. @param {Box} box @param {Element[]} frames */
function partInSight(box, frames) {
  return [...frames, ROOT].reduce((part, frame) => shared(part, insideOf(frame)), box);
}

/** @param {Thing} thing */
function nameOf({ element, text }) {
  if (element === ROOT) return "the page";
  const words = text ? text.data : (element.getAttribute("aria-label") ?? element.textContent ?? "");
  const quoted = `"${words.trim().replace(/\s+/g, " ").slice(0, 40)}"`;
  if (text) return `the text ${quoted}`;
  const marks = element.id ? `#${element.id}` : [...element.classList].map((name) => `.${name}`).join("");
  return `the ${element.localName}${marks}${words.trim() ? ` ${quoted}` : ""}`;
}

/** @param {Element} element @returns {boolean} */
function isShown(element) {
  if (styleOf(element).display === "contents" && element.parentElement) return isShown(element.parentElement);
  return element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
}

/** @param {Element} element @returns {Generator<string>} */
function* faultsOfOverflow(element) {
  const style = styleOf(element);
  const isField = element.matches("input, select");
  const tooWide = () => element.scrollWidth > element.clientWidth + SLACK;
  if (!isField && scrolls(element, AXES[0]) && tooWide()) {
    yield `${nameOf({ element })} scrolls sideways by ${element.scrollWidth - element.clientWidth} px`;
  }
  if (style.textOverflow === "ellipsis" && style.overflowX !== "visible" && tooWide()) {
    yield `${nameOf({ element })} is cut off with an ellipsis`;
  }
}

/** Returns the frame that hides a part of the box however it is scrolled.
 * @param {Box} box @param {Element[]} frames @param {Axis} axis */
function frameThatCuts(box, frames, axis) {
  let [start, end] = [box[axis.start], box[axis.end]];
  for (const frame of frames) {
    if (overflowOf(frame)[axis.overflow] === "visible") continue;
    const inside = insideOf(frame);
    const scrolling = scrolls(frame, axis);
    const first = inside[axis.start] - (scrolling ? frame[axis.scrolled] : 0);
    const last = scrolling ? first + frame[axis.length] : inside[axis.end];
    if (start < first - SLACK || end > last + SLACK || inside[axis.end] - inside[axis.start] < SLACK) return frame;
    if (scrolling && last - first > inside[axis.end] - inside[axis.start]) {
      [start, end] = [inside[axis.start], inside[axis.end]];
    }
  }
  const viewport = insideOf(ROOT);
  return start < -SLACK || end > viewport[axis.end] + SLACK ? ROOT : undefined;
}

/** @param {Thing} thing @returns {Generator<string>} */
function* faultsOfCutting(thing) {
  const frames = framesAround(thing);
  const frame = boxesOf(thing)
    .flatMap((box) => AXES.map((axis) => frameThatCuts(box, frames, axis)))
    .find(Boolean);
  if (frame) yield `${nameOf(thing)} is cut off by ${nameOf({ element: frame })}`;
}

/** @param {Thing} thing @param {boolean} touch @returns {Generator<string>} */
function* faultsOfSize(thing, touch) {
  if (thing.text || thing.element.matches("input, select, textarea")) {
    const size = Number.parseFloat(styleOf(thing.element).fontSize);
    const hasText = !thing.element.matches("[type=range], [type=checkbox], [type=radio], [type=color]");
    if (hasText && size < LEAST_TEXT) yield `${nameOf(thing)} is set in ${size} px, under ${LEAST_TEXT} px`;
  }
  if (touch && !thing.text) {
    const isTickBox = thing.element.matches("[type=checkbox], [type=radio]");
    yield* faultsOfSmallness((isTickBox && thing.element.closest("label")) || thing.element, LEAST_TARGET);
  }
}

/** @param {Element} element @param {number} least @returns {Generator<string>} */
function* faultsOfSmallness(element, least) {
  const box = element.getBoundingClientRect();
  const [width, height] = [Math.round(box.width), Math.round(box.height)];
  if (Math.min(width, height) < least) yield `${nameOf({ element })} is ${width} by ${height} px, under ${least} px`;
}

/** Returns what lies over the middle or an end of a box of the thing. @param {Thing} thing @param {Box} box */
function coverOf({ element, text }, box) {
  const middle = (box.left + box.right) / 2;
  for (const x of box.right - box.left > LEAST_TARGET ? [box.left + INSET, middle, box.right - INSET] : [middle]) {
    const top = document.elementFromPoint(x, (box.top + box.bottom) / 2);
    if (!top || top === element || top.closest(".unseen")) continue;
    if (text ? top.contains(element) : element.contains(top)) continue;
    if (text && styleOf(element).pointerEvents === "none" && top.matches("canvas")) continue;
    return top;
  }
}

/** A line that is covered or out of sight is scrolled to the middle of each frame and tried again.
 * @param {Thing} thing @param {number} line */
function lastingCoverOf(thing, line) {
  const frames = framesAround(thing);
  const boxNow = () => boxesOf(thing)[line];
  const before = partInSight(boxNow(), frames);
  if (hasRoom(before) && !coverOf(thing, before)) return undefined;
  for (const frame of frames.filter((frame) => scrolls(frame, AXES[1]))) {
    const [box, inside] = [boxNow(), insideOf(frame)];
    frame.scrollBy({ top: (box.top + box.bottom - inside.top - inside.bottom) / 2, behavior: "instant" });
    insideOf = remembered(measureInside);
  }
  const after = partInSight(boxNow(), frames);
  return hasRoom(after) ? coverOf(thing, after) : undefined;
}

/** @param {Thing[]} things @returns {Generator<string>} */
function* faultsOfCovering(things) {
  const frames = new Set(things.flatMap(framesAround));
  const places = [...frames].map((frame) => ({ frame, top: frame.scrollTop }));
  for (const thing of things) {
    for (const line of boxesOf(thing).keys()) {
      const cover = lastingCoverOf(thing, line);
      if (cover) yield `${nameOf(thing)} is covered by ${nameOf({ element: cover })}`;
    }
  }
  for (const { frame, top } of places) frame.scrollTo({ top, behavior: "instant" });
}

/** A button that stays put while others scroll under it is no fault, so only those that move together are compared.
 * @param {Element[]} buttons @returns {Generator<string>} */
function* faultsOfOverlap(buttons) {
  /** @type {(element: Element | null) => Element | null} */
  const carrierOf = (element) => {
    if (!element || (scrolls(element, AXES[1]) && element.scrollHeight > element.clientHeight)) return element;
    const moves = !["fixed", "sticky"].includes(styleOf(element).position) || !carrierOf(element.parentElement);
    return moves ? carrierOf(element.parentElement) : element;
  };
  const placed = buttons.map((element) => ({ element, box: element.getBoundingClientRect().toJSON() }));
  for (const [index, a] of placed.entries()) {
    for (const b of placed.slice(index + 1)) {
      if (a.box.bottom <= b.box.top || !hasRoom(shared(a.box, b.box))) continue;
      if (carrierOf(a.element) === carrierOf(b.element)) yield `${nameOf(a)} overlaps ${nameOf(b)}`;
    }
  }
}

/** @returns {Generator<string>} */
function* faultsOfZoom() {
  const content = document.querySelector("meta[name=viewport]")?.getAttribute("content") ?? "";
  const most = Number(content.match(/maximum-scale\s*=\s*([\d.]+)/i)?.[1] ?? Number.POSITIVE_INFINITY);
  if (most < 2 || /user-scalable\s*=\s*(no|0)/i.test(content)) yield "the viewport meta forbids zoom";
}

/** @param {Element} element @returns {Thing[]} */
function thingsIn(element) {
  const hidesItsText = element.matches("textarea, canvas, details:not([open])");
  const texts = hidesItsText ? [] : [...element.childNodes].filter((node) => node instanceof Text);
  return [
    ...(element.matches(CONTROLS) ? [{ element }] : []),
    ...texts.filter((text) => text.data.trim()).map((text) => ({ element, text })),
  ].filter((thing) => boxesOf(thing).length);
}

/** @param {boolean} touch @returns {string[]} */
function faultsOfLayout(touch) {
  const scope = document.querySelector("dialog:modal") ?? document.body;
  const elements = [scope, ...scope.querySelectorAll("*")].filter(
    (element) => !element.closest("[inert], .unseen, #tip, select *, canvas *") && isShown(element),
  );
  const things = elements.flatMap(thingsIn);
  const faults = [
    ...faultsOfZoom(),
    ...[ROOT, ...elements].flatMap((element) => [...faultsOfOverflow(element)]),
    ...things.flatMap((thing) => [...faultsOfCutting(thing), ...faultsOfSize(thing, touch)]),
    ...elements.filter(isAWholeBoard).flatMap((board) => [...faultsOfSmallness(board, LEAST_BOARD)]),
    ...faultsOfOverlap(elements.filter((element) => element.matches(BUTTONS))),
    ...faultsOfCovering(things.filter(({ element, text }) => !text || !element.closest(CONTROLS))),
  ];
  return [...new Set(faults)].map((fault) => `${fault[0].toUpperCase()}${fault.slice(1)}.`);
}
