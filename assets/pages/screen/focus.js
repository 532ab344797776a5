// The keyboard's focus, the screen's shortcuts, and what a screen reader is told.

/** Keys go by their place, and only those that every layout labels alike. @type {Record<string, string>} */
const KEY_NAMES = {
  Enter: "Enter",
  NumpadEnter: "Enter",
  Escape: "Esc",
  Backspace: "Backspace",
  Space: "Space",
  Delete: "Del",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  PageUp: "PgUp",
  PageDown: "PgDn",
  Home: "Home",
  End: "End",
};
const REPEATING = ["←", "→", "↑", "↓", "PgUp", "PgDn"];
const SAID_FOR = 5000; // milliseconds

const announcer = /** @type {HTMLElement} */ (document.querySelector("#announcer"));
const keyboard = {
  /** @type {string[]} */
  shortcuts: [],
  tabbed: true, // the focus is not merely where a pointer left it
  /** The control that last had the focus in each layer. @type {Map<string, string>} */
  places: new Map(),
  /** The fields that have had the focus since they appeared. @type {WeakSet<Element>} */
  greeted: new WeakSet(),
  /** @type {Set<string>} */
  said: new Set(),
};

/** The focus stays on its control. While that is gone it waits on the layer, and goes back if the control does.
 * @param {HTMLElement} layer */
function keepTheFocus(layer) {
  const fields = /** @type {HTMLInputElement[]} */ ([...layer.querySelectorAll("[data-focus]")]);
  const field = fields.find((each) => !keyboard.greeted.has(each));
  if (field) {
    keyboard.greeted.add(field);
    field.focus();
    if (field instanceof HTMLInputElement) field.select();
  } else if (document.activeElement === layer || !layer.contains(document.activeElement)) {
    const id = CSS.escape(keyboard.places.get(idOf(layer)) ?? "");
    const control = layer.querySelector(`:is(button, input, textarea, .scrolls)[data-id="${id}"]`);
    layer.tabIndex = -1;
    (control instanceof HTMLElement ? control : layer).focus({ preventScroll: true });
  }
}

/** @param {HTMLElement} layer */
function announce(layer) {
  const now = new Set([...layer.querySelectorAll("[data-live]")].map((each) => each.textContent ?? ""));
  for (const words of now) {
    if (!words || keyboard.said.has(words)) continue;
    const line = announcer.appendChild(Object.assign(document.createElement("p"), { textContent: words }));
    setTimeout(() => line.remove(), SAID_FOR);
  }
  keyboard.said = now;
}

/** Whether the control that has the focus has its own use for a key.
 * @param {EventTarget | null} target @param {string} name */
function isForTheControl(target, name) {
  if (target instanceof HTMLButtonElement) return keyboard.tabbed && (name === "Enter" || name === "Space");
  if (target instanceof HTMLTextAreaElement) return name !== "Esc";
  if (target instanceof HTMLInputElement && target.type === "range") return REPEATING.includes(name);
  if (target instanceof HTMLInputElement) return name !== "Enter" && name !== "Esc";
  const scrolls = target instanceof HTMLElement && target.scrollHeight > target.clientHeight + 1;
  return keyboard.tabbed && scrolls && target.matches(".scrolls") && REPEATING.slice(2).includes(name);
}

/** Take the first thing that a search has found, and leave the search, so that a second Enter is the screen's.
 * @param {HTMLElement} search */
function takeWhatIsFound(search) {
  send({ type: "press", id: idOf(search) });
  const layer = search.closest(".layers > *");
  if (search.dataset.finds !== "true" || !(layer instanceof HTMLElement)) return;
  keyboard.places.delete(idOf(layer));
  layer.tabIndex = -1;
  layer.focus({ preventScroll: true });
}

addEventListener("keydown", (event) => {
  pressing = null; // in case a lift never came
  const code = event.code || event.key; // a keyboard on the screen gives no code
  if (code === "Tab") keyboard.tabbed = true;
  const plain = KEY_NAMES[code] ?? code.match(/^(?:Digit|Numpad)(\d)$/)?.[1] ?? code.match(/^F\d+$/)?.[0];
  const isComposing = event.isComposing || event.keyCode === 229; // Safari says so only by the second
  if (!plain || isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
  const name = [event.shiftKey && `Shift+${plain}`, plain].find((each) => each && keyboard.shortcuts.includes(each));
  const isHeld = event.repeat && !REPEATING.includes(plain);
  if (isForTheControl(event.target, plain)) {
    if (isHeld && event.target instanceof HTMLButtonElement) event.preventDefault();
  } else if (plain === "Esc" && dropTheTyping()) {
    event.preventDefault();
  } else if (finishTyping() && plain === "Enter") {
    event.preventDefault();
  } else if (plain === "Enter" && event.target instanceof HTMLElement && event.target.dataset.finds) {
    event.preventDefault();
    if (!isHeld) takeWhatIsFound(event.target);
  } else if (name) {
    event.preventDefault();
    if (!isHeld) send({ type: "key", name });
  } else if (event.target instanceof HTMLInputElement && plain === "Enter") {
    send({ type: "key", name: plain }); // the host may not yet have seen the text that lets it be used
  }
});

addEventListener("pointerdown", ({ target, button }) => {
  pressing = button === 0 ? target : null;
  keyboard.tabbed = false;
});

/** A tap's click comes a moment after the finger lifts. Typing that was sent before it could move the button away.
 * @param {Event} event */
function endThePress(event) {
  const isATap = event instanceof PointerEvent && event.type === "pointerup" && event.pointerType === "touch";
  if (isATap && pressing instanceof Element && pressing.closest("button")) {
    pressing = null;
    return;
  }
  const pressed = pressing ?? (event.type === "click" ? event.target : null);
  if (pressed && pressed !== unsent?.input) finishTyping(); // Safari leaves the focus in a field at a tap
  pressing = null;
}

for (const type of ["pointerup", "pointercancel", "click"]) addEventListener(type, endThePress, true);

addEventListener("focusin", ({ target }) => {
  const layer = target instanceof HTMLElement ? target.closest(".layers > *") : null;
  if (layer instanceof HTMLElement && target instanceof HTMLElement && target !== layer) {
    keyboard.places.set(idOf(layer), idOf(target));
  }
});
