// The big screen: follows the event, cuts its lists into pages that fit, and turns them.
import { pagesOf, shrinkToFrame, shrinkToWidth } from "./screen-layout.js";

const POLL_MS = 2500;
const CODE_MS = 10000;
const PATIENCE_MS = 10000;
const TURN_MS = 10000;
const IDLE_MS = 4000;
const REVEAL_MS = 5000;
const CHIME_HERTZ = 880;
const CHIME_SECONDS = 0.9;
const CHIMES = { ending: 1, over: 3 };

const root = document.documentElement;
const address = new URL(location.href);
const screen = () => document.getElementById("screen");
const slides = () => [...screen().querySelectorAll(".slide")];

const revealed = new Set();

let position = { slide: 0, page: 0 };
let part = Number(address.searchParams.get("part"));
let division = Number(address.searchParams.get("turn"));
let turns = 0;
let held = false;
let hallCode = "";
let latestRequest = 0;
let turnTimer, pollTimer, idleTimer;

// Pages

// Shows one page of a slide, and returns how many it has.
function paginate(slide) {
  slide.querySelectorAll(".chart").forEach(shrinkToFrame);
  const list = slide.querySelector(".rows");
  if (!list) return 1;
  const pages = pagesOf(list);
  position.page = Math.min(position.page, pages.length - 1);
  const columns = pages[position.page];
  const shown = columns.flat();
  for (const item of list.children) item.hidden = !shown.includes(item);
  for (const column of columns) column.forEach((item, index) => item.classList.toggle("top", index === 0));
  if (list.dataset.reveal) revealOnce(`${list.dataset.reveal} ${part} ${position.page}`, shown);
  slide.querySelector(".folio").textContent = folio(shown, pages.length, Number(slide.dataset.parts));
  return pages.length;
}

// The first time a page of a draw is shown, its rows come up one after another.
function revealOnce(page, items) {
  if (revealed.has(page)) return;
  revealed.add(page);
  items.forEach((item, index) => {
    item.animate({ opacity: [0, 1] }, { delay: (REVEAL_MS * (index + 1)) / items.length, duration: 300, fill: "backwards" });
  });
}

function folio(shown, pages, parts) {
  const letters = [...new Set([shown[0].dataset.initial, shown[shown.length - 1].dataset.initial])].join("–");
  const page = pages > 1 ? `${position.page + 1}/${pages}` : "";
  return [letters, page, parts > 1 ? `(${(part % parts) + 1}/${parts})` : ""].filter(Boolean).join("   ");
}

function draw() {
  const slide = slides()[position.slide];
  for (const each of slides()) each.hidden = each !== slide;
  screen().dataset.showing = slide.dataset.view;
  for (const holder of screen().querySelectorAll(".hall-code")) holder.innerHTML = hallCode;
  const said = screen().querySelectorAll("footer p");
  said.forEach((one, index) => one.classList.toggle("showing", index === turns % said.length));
  for (const link of document.querySelectorAll("#controls [data-view]")) {
    link.setAttribute("aria-current", link.dataset.view === (address.searchParams.get("view") || ""));
  }
  shrinkToFrame(screen().querySelector(".event"));
  paginate(slide);
  const heading = slide.querySelector("h1"); // It has the room that the page's number leaves.
  heading.removeAttribute("style");
  shrinkToWidth([heading], 0);
}

async function turn(step) {
  turnLater();
  turns += 1;
  const page = position.page + step;
  if (page >= 0 && page < paginate(slides()[position.slide])) {
    position.page = page;
  } else {
    const count = slides().length;
    const next = position.slide + step;
    const parts = Math.max(...slides().map((slide) => Number(slide.dataset.parts)));
    const scene = screen().dataset.scene;
    const divisions = Number(screen().dataset.turns || 1);
    const atAnEnd = next < 0 || next === count;
    if (atAnEnd && divisions > 1 && (part + step < 0 || part + step >= parts)) {
      division = (division + step + divisions) % divisions;
      part = 0;
      await poll();
    } else if (atAnEnd && parts > 1) {
      part = (part + step + parts) % parts;
      await poll();
    }
    if (scene === screen().dataset.scene) position = { slide: (next + count) % count, page: step > 0 ? 0 : Infinity };
  }
  draw();
}

function turnLater() {
  clearTimeout(turnTimer);
  if (!held) turnTimer = setTimeout(() => turn(1), TURN_MS);
}

// When time runs out, the hall should not have to wait for the clock's turn.
let wasOver = false;
function watchForTimeUp() {
  const index = slides().findIndex((slide) => slide.querySelector('.clock[data-state="over"]'));
  if (index >= 0 && !wasOver && !held) showFrom(index);
  wasOver = index >= 0;
}

function showFrom(slide) {
  position = { slide, page: 0 };
  turnLater();
  draw();
}

// The clock's sounds

let speaker = null;
let lastClock = {};

// A browser allows sound only after a key or a click. The first chime is for setting the volume.
function switchSound() {
  const button = document.getElementById("sound");
  if (!button) return;
  speaker?.close();
  speaker = speaker ? null : new AudioContext();
  button.setAttribute("aria-pressed", Boolean(speaker));
  wake();
  chime(1);
}

function chime(times) {
  for (let stroke = 0; speaker && stroke < times; stroke += 1) {
    const start = speaker.currentTime + stroke * CHIME_SECONDS;
    const tone = new OscillatorNode(speaker, { type: "triangle", frequency: CHIME_HERTZ });
    const volume = new GainNode(speaker);
    volume.gain.setValueAtTime(1, start).exponentialRampToValueAtTime(0.01, start + CHIME_SECONDS);
    tone.connect(volume).connect(speaker.destination);
    tone.start(start);
    tone.stop(start + CHIME_SECONDS);
  }
}

// Only a clock that runs past the mark sounds, and not one that is opened, resumed or extended beyond it.
function soundTheClock() {
  const clock = screen().querySelector('.clock[data-ends]:not([data-state="running"])');
  if (!clock) return;
  const { ends, state } = clock.dataset;
  if (ends === lastClock.ends && state !== lastClock.state) chime(CHIMES[state] || 0);
  lastClock = { ends, state };
}

// Following the event

async function ask(url, headers) {
  const patience = new AbortController();
  const deadline = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const response = await fetch(url, { headers, cache: "no-store", signal: patience.signal });
    if (!response.ok && response.status !== 304) throw new Error(`The server answered ${response.status}.`);
    return await response.text();
  } finally {
    clearTimeout(deadline);
  }
}

function replaceScreen(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("screen");
  if (!fresh) throw new Error("Something other than our server answered, such as a Wi-Fi's sign-in page.");
  const old = screen();
  if (fresh.dataset.release !== old.dataset.release) return location.reload();
  old.replaceWith(fresh);
  document.dispatchEvent(new Event("refreshed"));
  if (fresh.dataset.scene === old.dataset.scene) return draw();
  hold(false); // A page that was held and forgotten must not hide the next round's tables.
  showFrom(0);
  if (part) {
    part = 0;
    poll();
  }
}

async function poll() {
  clearTimeout(pollTimer);
  const request = ++latestRequest;
  const url = new URL(address);
  if (part) url.searchParams.set("part", part);
  else url.searchParams.delete("part");
  if (screen().dataset.turns) url.searchParams.set("turn", division);
  let reached = true;
  try {
    const html = await ask(url, { "If-None-Match": screen().dataset.etag });
    if (html && request === latestRequest) replaceScreen(html);
  } catch {
    reached = false;
  }
  if (request !== latestRequest) return;
  document.getElementById("unreachable").hidden = reached;
  pollTimer = setTimeout(poll, POLL_MS);
}

async function pollHallCode() {
  const code = (await ask(screen().dataset.code).catch(() => hallCode)).trim();
  if (code !== hallCode && (!code || code.startsWith("<svg"))) {
    hallCode = code;
    draw();
  }
  setTimeout(pollHallCode, CODE_MS);
}

// Keys and buttons

function pin(view) {
  if (view) address.searchParams.set("view", view);
  else address.searchParams.delete("view");
  history.replaceState(null, "", address);
  part = 0;
  poll();
}

function hold(wanted) {
  held = wanted;
  document.getElementById("held").hidden = !held;
  turnLater();
}

const ACTIONS = {
  ArrowLeft: () => turn(-1),
  ArrowRight: () => turn(1),
  PageUp: () => turn(-1), // These two are what a presenter's remote sends.
  PageDown: () => turn(1),
  " ": () => hold(!held),
  s: switchSound,
  f: () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen()).catch(() => {}),
};

function act(key, event) {
  const link = [...document.querySelectorAll("#controls [data-view]")].find((one) => one.dataset.key === key);
  if (link) pin(link.dataset.view);
  else if (key in ACTIONS) ACTIONS[key]();
  else return;
  event.preventDefault();
}

function wake() {
  root.classList.remove("idle");
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => root.classList.add("idle"), IDLE_MS);
}

addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.altKey && !event.metaKey) act(event.key.length === 1 ? event.key.toLowerCase() : event.key, event);
});
addEventListener("click", (event) => act(event.target.closest("[data-key]")?.dataset.key, event));
addEventListener("pointermove", wake);
addEventListener("pointerdown", wake);
addEventListener("resize", draw);

root.classList.add("paged");
showFrom(0);
wake();
poll();
pollHallCode();
setInterval(watchForTimeUp, 500);
setInterval(soundTheClock, 250);
