// Makes real elements of the nodes of game/ui/nodes.py, and changes only those that the host says have changed.

/** @typedef {{role: string, label?: string, id?: string, style?: Record<string, any>, [field: string]: any}} TreeNode */
/** @typedef {{was?: number, node?: TreeNode, children?: (Patch | number)[]}} Patch A number keeps that child. */
/** @typedef {{node: TreeNode, element: HTMLElement, holder: HTMLElement, parts: Part[]}} Part */

/** @type {Record<string, string>} */
const TAGS = { button: "button", copy: "button", table: "table", line: "tr", slider: "input", picture: "canvas" };
/** @type {Record<string, string>} */
const ALIGNMENTS = { start: "flex-start", center: "center", end: "flex-end", stretch: "stretch" };

/** What the host last gave each field and slider, and the number of the last input that changed it here.
 * @type {WeakMap<Element, {value: string, typedAt: number, composing: boolean}>} */
const entries = new WeakMap();

/** A deferred field that has been typed in, until the player has done with it.
 * @type {{input: HTMLInputElement, send: () => void} | undefined} */
let unsent;

/** What a pointer is pressing. The typing is given only when it lifts, or the answer could move that from under it.
 * @type {EventTarget | null} */
let pressing = null;

/** Give the host a deferred field's text, and return whether there was any to give. */
function finishTyping() {
  const field = unsent;
  unsent = undefined;
  field?.send();
  return Boolean(field);
}

/** Put back a line that is being typed over, and return whether there was one. A paragraph is never dropped. */
function dropTheTyping() {
  if (!(unsent?.input instanceof HTMLInputElement)) return false;
  unsent.input.value = entries.get(unsent.input)?.value ?? "";
  unsent = undefined;
  return true;
}

/** @param {number | undefined} units */
const rem = (units) => (units ? `${units / 16}rem` : "");
/** @param {string | number | undefined} tone */
const toneOf = (tone) => (tone === undefined ? "" : `var(--${typeof tone === "number" ? `side${tone % 6}` : tone})`);

/** @param {Element} element @param {Record<string, any>} attributes Those with no value are removed. */
function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
}

/** A page on a plain http address has no `navigator.clipboard`. This way works there, but only during a click.
 * @param {string} text */
function copy(text) {
  const focused = document.activeElement;
  const box = Object.assign(document.createElement("textarea"), { value: text, className: "unseen", readOnly: true });
  document.body.append(box);
  box.select();
  box.setSelectionRange(0, text.length);
  document.execCommand("copy");
  box.remove();
  if (focused instanceof HTMLElement) focused.focus();
}

/** @param {Part} part */
function listenToButton(part) {
  const { element } = part;
  const id = part.node.id;
  let pressedIn = 0;
  element.onpointerdown = () => {
    pressedIn = channel.frame;
  };
  element.onclick = (event) => {
    if (tips.wasHeld && event.detail) return;
    if (part.node.picks_files && pickFiles()) return;
    if (part.node.role === "copy") copy(part.node.value);
    const byPointer = event.detail > 0 && pressedIn > 0;
    send({ type: "press", id, second: byPointer && isSecondClick(event) }, byPointer ? pressedIn : undefined);
    pressedIn = 0;
  };
  element.oncontextmenu = (event) => event.preventDefault();
  const preview = (/** @type {boolean} */ there) => () => {
    if (part.node.previews) send({ type: "preview", id, there });
  };
  element.onpointerenter = element.onfocus = preview(true);
  element.onpointerleave = element.onblur = preview(false);
}

/** @param {Part} part */
function listenToEntry({ element, node }) {
  const input = /** @type {HTMLInputElement} */ (element);
  const entry = { value: "", typedAt: 0, composing: false };
  entries.set(input, entry);
  const give = () => {
    const value = node.role === "slider" ? input.valueAsNumber : input.value.replace(/\p{Surrogate}/gu, "");
    entry.typedAt = sendSoon({ type: "change", id: node.id, value });
  };
  input.oninput = () => {
    if (node.deferred) unsent = { input, send: give };
    else give();
  };
  input.onblur = () => {
    if (!pressing) finishTyping();
  };
  for (const type of ["compositionstart", "compositionend"]) {
    input.addEventListener(type, () => {
      entry.composing = type === "compositionstart";
    });
  }
}

/** The host's text replaces a field's only once the host has heard all that was typed there.
 * @param {number} heard */
function settleEntries(heard) {
  for (const element of document.querySelectorAll("input, textarea")) {
    const input = /** @type {HTMLInputElement} */ (element);
    const entry = entries.get(input);
    const isHeard = entry && entry.typedAt <= heard && !entry.composing && input !== unsent?.input;
    if (isHeard && input.value !== entry.value) input.value = entry.value;
  }
}

/** @param {TreeNode} node */
function tagOf({ role, value, style }) {
  if (role === "heading") return `h${value}`;
  if (role === "field") return style?.wrap ? "textarea" : "input";
  if (role === "cell") return value ? "th" : "td";
  return TAGS[role] ?? "div";
}

/** @param {TreeNode} node @returns {Part} */
function newPart(node) {
  const element = document.createElement(tagOf(node));
  const part = { node, element, holder: element, parts: [] };
  if (element instanceof HTMLButtonElement) listenToButton(part);
  if (node.role === "field" || node.role === "slider") listenToEntry(part);
  if (node.role === "board") {
    part.holder = Object.assign(document.createElement("div"), { className: "tools" });
    element.append(newBoardCanvas(), part.holder);
  }
  return part;
}

/** @param {HTMLElement} element @param {TreeNode} node */
function applyStyle(element, { role, style = {}, rich }) {
  const classes = {
    grows: style.grow,
    fixed: style.width && !style.grow,
    centred: style.widest,
    wraps: style.wrap,
    scrolls: style.scroll,
    follows: style.scroll === "end",
    lasts: style.scroll === "as left",
    edged: style.edge !== undefined,
    rich,
  };
  const named = Object.entries(classes).flatMap(([name, isOn]) => (isOn ? [name] : []));
  element.className = [role, style.kind, style.face, ...named].filter(Boolean).join(" ");
  const isWords = role === "text" || role === "heading";
  Object.assign(element.style, {
    flexGrow: style.grow ?? "",
    width: rem(style.width),
    height: style.grow ? "" : rem(style.height),
    minHeight: style.grow ? rem(style.height) : "",
    maxWidth: rem(style.widest),
    gap: rem(style.gap),
    padding: rem(style.pad),
    alignItems: isWords ? "" : (ALIGNMENTS[style.align] ?? ""),
    textAlign: isWords ? (style.align ?? "") : "",
    gridTemplateColumns: style.least ? `repeat(auto-fit, minmax(min(${rem(style.least)}, 100%), 1fr))` : "",
    backgroundColor: toneOf(style.fill),
    outlineColor: toneOf(style.edge),
    color: toneOf(style.tone),
    fontSize: rem(style.size),
  });
}

/** @param {HTMLElement} element @param {TreeNode} node */
function showWords(element, node) {
  element.textContent = node.label ?? "";
}

/** @param {HTMLElement} element @param {TreeNode} node */
function showButton(element, node) {
  if (node.rich) element.firstChild instanceof Text && element.firstChild.remove();
  else showWords(element, node);
  setAttributes(element, {
    type: "button",
    tabindex: node.skipped && -1,
    "aria-label": node.spoken,
    "aria-pressed": node.chosen,
    "aria-expanded": node.opened,
    "aria-disabled": node.barred === undefined ? undefined : true,
    "aria-description": element.dataset.tip || undefined,
  });
}

/** @param {HTMLElement} element @param {TreeNode} node @param {Record<string, any>} attributes */
function showEntry(element, node, attributes) {
  setAttributes(element, { "aria-label": node.label, "data-focus": node.focus, ...attributes });
  Object.assign(entries.get(element) ?? {}, { value: `${node.value ?? ""}` });
}

/** What has no label is only for show. @param {TreeNode} node @param {string} role */
const namedOrHidden = (node, role) =>
  node.label ? { role, "aria-label": node.label, "aria-hidden": null } : { "aria-hidden": true };

/** @type {Record<string, (element: HTMLElement, node: TreeNode) => void>} */
const showers = {
  text: showWords,
  heading: showWords,
  unseen: showWords,
  button: showButton,
  copy: showButton,
  column(element, { label, style }) {
    const scroller = { role: "group", "aria-label": label, tabindex: 0 };
    setAttributes(element, style?.scroll ? scroller : { role: null, "aria-label": null, tabindex: null });
  },
  dialog: (element, node) => setAttributes(element, { role: "dialog", "aria-modal": true, "aria-label": node.label }),
  table: (element, node) => setAttributes(element, { "aria-label": node.label }),
  field(element, node) {
    const plain = { autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: false };
    const keys = { enterkeyhint: node.style?.wrap ? "enter" : "done", inputmode: node.numeric && "decimal" };
    showEntry(element, node, { maxlength: node.most, rows: node.style?.wrap && 6, ...keys, ...plain });
  },
  slider: (element, node) => showEntry(element, node, { type: "range", max: node.most, "aria-valuetext": node.spoken }),
  meter(element, node) {
    const percent = Math.round(100 * node.value);
    element.style.setProperty("--share", `${percent}%`);
    setAttributes(element, { ...namedOrHidden(node, "meter"), "aria-valuenow": node.label && percent });
  },
  picture(element, node) {
    const canvas = /** @type {HTMLCanvasElement} */ (element);
    const half = Math.ceil((node.style?.width * unit() * devicePixelRatio) / 2);
    const art = arts.get(node.value);
    Object.assign(canvas, { width: 2 * half, height: 2 * half });
    const radius = half / (art && "reach" in art ? art.reach : 1);
    paintMarks(penOf(canvas), [["stamp", node.value, radius, [[half, half]], node.degrees ?? 0]]);
    setAttributes(element, namedOrHidden(node, "img"));
  },
  board(element, node) {
    const canvas = /** @type {HTMLCanvasElement} */ (element.firstChild);
    setAttributes(canvas, { "aria-label": node.label, "data-id": node.id });
  },
};

/** Bring a part up to date, or make it if there is none.
 * @param {Patch} patch @param {Part} [earlier] @returns {Part} */
function patched(patch, earlier) {
  const part = earlier ?? newPart(/** @type {TreeNode} */ (patch.node));
  const { element, holder } = part;
  const { node } = patch;
  if (node) {
    part.node = node;
    applyStyle(element, node);
    const tip = [node.barred, node.tip].filter(Boolean).join(" ");
    const id = node.role === "board" ? undefined : node.id;
    const data = {
      "data-id": id,
      "data-tip": tip || (node.key && node.style?.kind !== "primary") ? tip : null,
      "data-key": node.key,
      "data-live": node.live,
      "data-finds": node.finds,
    };
    setAttributes(element, data);
    showers[node.role]?.(element, node);
  }
  if (patch.children) {
    const before = part.parts;
    part.parts = patch.children.map((child) =>
      typeof child === "number" ? before[child] : patched(child, before[child.was ?? -1]),
    );
    const kept = new Set(part.parts);
    for (const gone of before) if (!kept.has(gone)) gone.element.remove();
    part.parts.forEach((child, place) => {
      if (holder.children[place] !== child.element) holder.insertBefore(child.element, holder.children[place] ?? null);
    });
  }
  return part;
}
