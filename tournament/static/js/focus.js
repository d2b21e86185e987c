// Keys that redraw themselves when pressed would drop a keyboard back at the top of the page after every press.
const STOPS = "a[href], button, input, select, summary";
// What these do starts something afresh. Staying in their place would put a second Enter on, say, "nobody won".
const MOVES_ON = ".btn, a";

let places = [];

const usable = (element) => !element.disabled && element.getClientRects().length > 0;
const stopsIn = (holder) => Array.from(holder.querySelectorAll(STOPS));

// The ancestors of an element, innermost first, each with the place among its stops at which to carry on.
function placesOf(element) {
  const found = [];
  for (let holder = element.parentElement; holder; holder = holder.parentElement) {
    found.push([holder, element.matches(MOVES_ON) ? 0 : stopsIn(holder).indexOf(element)]);
  }
  return found;
}

function refocus() {
  if (document.activeElement !== document.body && usable(document.activeElement)) return;
  for (const [holder, place] of places) {
    const stops = stopsIn(holder);
    const nearest = stops.slice(place).find(usable) || stops.filter(usable).pop();
    if (nearest) return nearest.focus();
  }
}

function notePress(event) {
  // A click made by a key has no count. A finger needs no focus, and must not be shown a keyboard.
  const pressed = !event.detail && event.target.closest("a, button");
  places = pressed ? placesOf(pressed) : [];
  setTimeout(refocus);
}

document.addEventListener("click", notePress, true);
window.addEventListener("hashchange", () => setTimeout(refocus));
