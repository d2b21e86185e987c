// When a part of the page is fetched again, htmx gives the focus back only to an element with an id. This does the rest.
const STOPS = "a[href], button, input, select, textarea, summary, [tabindex]";

// Told apart by what they do and not by their place, so that the focus never lands on another action.
const purpose = (stop) => [stop.tagName, stop.href, stop.form?.getAttribute("action"), stop.name, stop.value].join();
const stopsFor = (wanted) => [...document.querySelectorAll(STOPS)].filter((stop) => purpose(stop) === wanted);

let held = null;

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const focused = document.activeElement;
  const wanted = purpose(focused);
  held = detail.target.contains(focused) ? { wanted, among: stopsFor(wanted), focused } : null;
});

document.addEventListener("htmx:afterSwap", () => {
  if (!held || document.activeElement !== document.body) return;
  const now = stopsFor(held.wanted);
  if (now.length === held.among.length) now[held.among.indexOf(held.focused)]?.focus({ preventScroll: true });
  held = null;
});

// Once the session is over every request ends at the sign-in page, which belongs in no panel.
const signedOut = document.getElementById("signed-out").content.firstElementChild;
const SIGN_IN = new URL(signedOut.querySelector("a").getAttribute("href"), location).pathname;

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (new URL(detail.xhr.responseURL).pathname !== SIGN_IN) return signedOut.remove();
  detail.shouldSwap = false;
  if (!signedOut.isConnected) document.getElementById("main").prepend(signedOut);
});
