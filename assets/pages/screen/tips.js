// Tooltips: for a pointer that rests, the keyboard's focus, or a finger that is held down.

const TIP_DELAY = 450;
const tipBox = /** @type {HTMLElement} */ (document.querySelector("#tip"));
const tips = { timer: 0, wasHeld: false };

function hideTip() {
  clearTimeout(tips.timer);
  tipBox.hidden = true;
}

/** It stands above what it is about, if there is room there.
 * @param {string} words @param {DOMRect} about */
function showTip(words, about) {
  Object.assign(tipBox, { textContent: words, hidden: false });
  Object.assign(tipBox.style, { left: "0", top: "0" });
  const { width, height } = tipBox.getBoundingClientRect();
  const left = Math.max(8, Math.min(about.x + (about.width - width) / 2, innerWidth - width - 8));
  const top = about.y > height + 12 ? about.y - height - 6 : Math.min(about.bottom + 6, innerHeight - height - 8);
  Object.assign(tipBox.style, { left: `${left}px`, top: `${top}px` });
}

/** @param {EventTarget | null} target @param {boolean} byFinger */
function tipSoon(target, byFinger) {
  hideTip();
  const element = target instanceof Element ? target.closest("[data-tip]") : null;
  if (!(element instanceof HTMLElement)) return;
  const { tip, key } = element.dataset;
  const words = key && !byFinger ? `${tip} Key: ${key}`.trim() : tip;
  if (!words) return;
  const delay = byFinger && !element.closest("button") ? 0 : TIP_DELAY;
  tips.timer = setTimeout(() => {
    tips.wasHeld = byFinger;
    if (element.isConnected) showTip(words, element.getBoundingClientRect());
  }, delay);
}

addEventListener("pointerover", (event) => event.pointerType === "touch" || tipSoon(event.target, false));
addEventListener("pointerdown", (event) => {
  tips.wasHeld = false;
  if (event.pointerType === "touch") tipSoon(event.target, true);
  else hideTip();
});
addEventListener("pointerup", (event) => {
  if (event.target instanceof Element && event.target.closest("button") && !tips.wasHeld) hideTip();
});
addEventListener("keyup", (event) => event.key === "Tab" && tipSoon(document.activeElement, false));
for (const type of ["keydown", "resize", "scroll", "pointercancel"]) addEventListener(type, hideTip, true);
