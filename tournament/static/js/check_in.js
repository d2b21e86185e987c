// The check-in desk: search as you type, Enter to check in, arrows to choose. Without this script the form still posts.
const TYPING_PAUSE_MS = 150;
const REFRESH_MS = 10000;
const PATIENCE_MS = 15000;

const form = document.getElementById("check-in");
const box = form.elements.q;
const answer = document.getElementById("answer");
let latest = 0;
let pause;
// A hand scanner can send the next card before the last is answered, so steps go one at a time and none is dropped.
let steps = Promise.resolve();

async function send(fields) {
  const body = new URLSearchParams({ csrfmiddlewaretoken: form.elements.csrfmiddlewaretoken.value, ...fields });
  const stop = new AbortController();
  setTimeout(() => stop.abort(), PATIENCE_MS);
  const response = await fetch(form.action, { method: "POST", body, signal: stop.signal });
  const reply = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!reply.getElementById("check-in")) throw new Error("not the desk's answer");
  return reply;
}

function show(reply, ...ids) {
  for (const id of ids) {
    const [part, fresh] = [document.getElementById(id), reply.getElementById(id)];
    // What has the focus is left alone, so that nothing moves from under the keyboard.
    if (!part.contains(document.activeElement)) part.replaceChildren(...fresh.childNodes);
  }
}

async function look() {
  const mine = ++latest;
  const reply = await send({ q: box.value, look: "" }).catch(() => null);
  if (reply && mine === latest) show(reply, "found", "tally");
}

async function act(fields) {
  try {
    const reply = await send(fields);
    if (!box.value) {
      // A refused search comes back selected, so that the next scan replaces it.
      box.value = reply.querySelector("[name=q]").value;
      box.select();
    }
    show(reply, "answer");
    await look();
  } catch {
    answer.replaceChildren(document.getElementById("unreachable").content.cloneNode(true));
  }
}

box.addEventListener("input", () => {
  clearTimeout(pause);
  pause = setTimeout(look, TYPING_PAUSE_MS);
});

form.addEventListener("click", (event) => {
  const button = event.target.closest("#found button");
  if (!button) return;
  event.preventDefault();
  take({ [button.name]: button.value });
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (box.value.trim()) take({ q: box.value });
});

function take(fields) {
  clearTimeout(pause);
  latest++;
  box.value = "";
  box.focus({ preventScroll: true });
  steps = steps.then(() => act(fields));
}

form.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (move) {
    event.preventDefault();
    const stops = [box, ...form.querySelectorAll("#found button")];
    stops[stops.indexOf(document.activeElement) + move]?.focus();
  } else if (event.key === "Escape") {
    box.value = "";
    box.focus();
    look();
  }
});

// Other desks and the teams' own phones check teams in too.
setInterval(() => document.hidden || box.value || look(), REFRESH_MS);
