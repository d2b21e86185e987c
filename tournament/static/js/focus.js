// Keys that redraw themselves when pressed would drop a keyboard back at the top of the page after every press.
const STOPS = "a[href], button, input, select, summary";

const usable = (element) => !element.disabled && element.getClientRects().length > 0;

// The ancestors of an element, innermost first, each with the element's place among the stops that it holds.
function placesOf(element) {
  const places = [];
  for (let holder = element.parentElement; holder; holder = holder.parentElement) {
    places.push([holder, Array.from(holder.querySelectorAll(STOPS)).indexOf(element)]);
  }
  return places;
}

function focusNearest(places) {
  for (const [holder, place] of places) {
    const stops = Array.from(holder.querySelectorAll(STOPS));
    const nearest = stops.slice(place).find(usable) || stops.filter(usable).pop();
    if (nearest) return nearest.focus();
  }
}

document.addEventListener(
  "click",
  (event) => {
    const pressed = document.activeElement;
    // A click made by a key has no count. A finger needs no focus, and must not be shown a keyboard.
    if (event.detail || !pressed.matches("button")) return;
    const places = placesOf(pressed);
    setTimeout(() => {
      const focused = document.activeElement;
      if (focused === document.body || !usable(focused)) focusNearest(places);
    });
  },
  true,
);
