// Counts down every running clock on the page by the server's time, since a phone's own is often wrong.
// Written for the older browsers inside WeChat: no modules, no `?.`.
(() => {
  if (window.touyouClock) return; // A page that swaps its parts runs this script again.
  window.touyouClock = true;

  const ENDING_SECONDS = 5 * 60;
  const RECHECK_MS = 5 * 60 * 1000;
  const RETRY_MS = 5000;
  const JUMP_MS = 2000;

  let ahead = null; // How far the server's time is ahead of this device's.
  let askAt = 0;
  let drift = Date.now() - performance.now();

  // A script cannot read the `Date` of the page itself, so it asks for another.
  async function askTheTime(address) {
    const asked = performance.now();
    askAt = asked + RETRY_MS;
    const response = await fetch(address, { method: "HEAD", cache: "no-store" });
    const told = Date.parse(response.headers.get("Date"));
    const waited = performance.now() - asked;
    if (!response.ok || isNaN(told)) return;
    const slow = waited > JUMP_MS;
    // The header drops the fraction of its second, and was written somewhere along the way.
    if (ahead === null || !slow) ahead = told + 500 + waited / 2 - Date.now();
    if (!slow) askAt = asked + RECHECK_MS;
    tick();
  }

  function show(clock) {
    const left = Math.max(0, Math.round((Date.parse(clock.dataset.ends) - Date.now() - ahead) / 1000));
    const text = [Math.floor(left / 60), left % 60].map((part) => String(part).padStart(2, "0")).join(":");
    const state = left > ENDING_SECONDS ? "counting" : left > 0 ? "ending" : "over";
    const face = clock.querySelector(".clock-face");
    if (face.textContent !== text) face.textContent = text;
    if (clock.dataset.state !== state) clock.dataset.state = state;
  }

  function tick() {
    // The two part when the device has slept or its time has been set.
    const driftNow = Date.now() - performance.now();
    if (Math.abs(driftNow - drift) > JUMP_MS) askAt = 0;
    drift = driftNow;

    const clocks = document.querySelectorAll(".clock[data-ends]");
    if (!clocks.length || document.hidden) return;
    if (performance.now() >= askAt) askTheTime(clocks[0].dataset.timeFrom).catch(() => {});
    if (ahead !== null) clocks.forEach(show);
  }

  for (const change of ["refreshed", "htmx:afterSwap", "visibilitychange"]) document.addEventListener(change, tick);
  setInterval(tick, 250);
  tick();
})();
