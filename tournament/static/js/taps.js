// The second tap of a double tap never acts, however the page redraws, scrolls or gives way to another page: for a
// moment an invisible shield lies where the finger was. Taps elsewhere and the keyboard are not held up.
//   data-repeats     marks a key that is tapped twice on purpose, as a tile is. Its shield passes the taps on to it.
//   "moved" event    from an element whose buttons have moved by themselves, shields all of it
// Written for the older browsers inside WeChat, and no module, so that it runs before a new page shows.
(() => {
  const CONTROLS = "a[href], button, summary, label, [type=checkbox], [type=radio]";
  // Half a second, and the time for which the second tap is held down.
  const SHIELD_MS = 600;
  // How far a second tap strays: a little in any direction, and further within a large button.
  const [STRAY_PX, STRAY_WITHIN_PX] = [16, 48];
  const STORED = "touyou:last-tap";
  let underFinger = null;

  function shield({ left, top, right, bottom }, duration) {
    const cover = Object.assign(document.createElement("div"), { className: "tap-shield" });
    cover.style.cssText = `left: ${left}px; top: ${top}px; width: ${right - left}px; height: ${bottom - top}px`;
    cover.onmousedown = (event) => event.preventDefault(); // The focus stays where it is.
    document.documentElement.appendChild(cover);
    setTimeout(() => cover.remove(), duration);
    return cover;
  }

  function shieldFinger(area, duration, repeatingKey) {
    if (underFinger) underFinger.remove();
    underFinger = shield(area, duration);
    underFinger.onclick = () => {
      if (!repeatingKey || repeatingKey.disabled) return;
      repeatingKey.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
      shieldFinger(area, SHIELD_MS, repeatingKey);
    };
  }

  function around(x, y, box) {
    const reach = (toEdge) => Math.max(STRAY_PX, Math.min(toEdge, STRAY_WITHIN_PX));
    return { left: x - reach(x - box.left), top: y - reach(y - box.top), right: x + reach(box.right - x), bottom: y + reach(box.bottom - y) };
  }

  function noteTap({ target, isTrusted, detail, clientX, clientY }) {
    // A click made by a key has no count.
    const control = isTrusted && detail && target.closest(CONTROLS);
    if (!control) return;
    const box = control.getBoundingClientRect();
    if (control.closest("[data-repeats]")) return shieldFinger(box, SHIELD_MS, control);
    const area = around(clientX, clientY, box);
    shieldFinger(area, SHIELD_MS);
    withStorage((storage) => storage.setItem(STORED, JSON.stringify({ area, at: Date.now() })));
  }

  function carryOver(storage) {
    const last = JSON.parse(storage.getItem(STORED));
    const age = last ? Date.now() - last.at : Infinity;
    if (age >= 0 && age < SHIELD_MS) shieldFinger(last.area, SHIELD_MS - age);
  }

  function withStorage(step) {
    try {
      step(sessionStorage);
    } catch (_error) {
      // Where storage is switched off, the shield ends with its page.
    }
  }

  addEventListener("click", noteTap, true);
  addEventListener("moved", ({ target }) => shield(target.getBoundingClientRect(), SHIELD_MS), true);
  withStorage(carryOver);
})();
