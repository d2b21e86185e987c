// The records desk's keys. The server judges what is typed and words the answer; nothing here knows a game.
const form = document.getElementById("desk");
const answer = document.getElementById("answer");
const boxes = [...form.querySelectorAll(".desk-fields input")];
const labels = [...form.querySelectorAll("[data-side]")];
const gameBox = form.elements.game;
const seriesTables = new Set(gameBox?.dataset.tables.split(" ").map(Number));
const PATIENCE_MS = 15000;
const QUESTIONS = "[name=reason], [type=radio]";

let newestRequest = 0;
let checkedTable = "";
// While a slip is being saved, a quick clerk is already typing the next. Those keys wait here.
let waitingKeys = null;
// After a slip that was not saved, the next one's keys must not complete it. `typedOn` says that some have come.
let stopped = null;

function show(html) {
  answer.innerHTML = html;
  // The names that the clerk saw first are the ones that the marks are meant for.
  if (!form.elements.teams.value) form.elements.teams.value = answer.querySelector("[data-teams]")?.dataset.teams ?? "";
  for (const help of form.querySelectorAll(".desk-keys")) help.hidden = Boolean(form.elements.revision);
  const names = answer.querySelectorAll("data");
  labels.forEach((label, side) => (label.textContent = names[side]?.value ?? label.dataset.side));
}

function complain(text) {
  const notice = Object.assign(document.createElement("p"), { className: "notice notice-error", textContent: text });
  notice.setAttribute("role", "alert");
  answer.prepend(notice);
}

function setStopped(state) {
  stopped = state;
  boxes.forEach((box) => (box.readOnly = Boolean(state)));
  // A question says for itself what to do.
  document.getElementById("stopped").hidden = !state || Boolean(answer.querySelector(QUESTIONS));
}

function noteTypingOn() {
  if (!stopped.typedOn) complain(form.dataset.dropped);
  stopped.typedOn = true;
}

// Says whether a stopped desk drops this key. Only keys that are on no slip set it going again.
function isDropped({ key, target }) {
  if (!stopped || !(boxes.includes(target) || target.type === "radio")) return false;
  if (key.startsWith("Arrow") || (key === "Backspace" && !stopped.typedOn)) setStopped(null);
  else if (key === "Process" || (key.length === 1 && key !== " ")) noteTypingOn();
  return Boolean(stopped?.typedOn) && (key.length === 1 || ["Enter", "Tab", "Backspace"].includes(key));
}

function moveTo(box) {
  box.focus();
  box.select();
}

// Beside a final of several games, the other tables' slips have no game's number, so the keys pass over its box.
const playsOneGame = () => Boolean(boxes[0].value) && !seriesTables.has(Number(boxes[0].value.normalize("NFKC")));

function neighbour(box, step) {
  const at = boxes.indexOf(box) + step;
  return gameBox && boxes[at] === gameBox && !gameBox.value && playsOneGame() ? boxes[at + step] : boxes[at];
}

async function check() {
  if (gameBox) gameBox.placeholder = playsOneGame() ? "–" : "";
  const request = ++newestRequest;
  // A choice between two versions belongs to the keys that it was asked about.
  if (form.elements.revision || form.elements.decider || form.elements.round) show("");
  if (boxes[0].value !== checkedTable) {
    checkedTable = boxes[0].value;
    form.elements.teams.value = "";
    show("");
  }
  if (!boxes[0].value) return;
  const typed = new URLSearchParams(boxes.map((box) => [box.name, box.value]));
  const response = await fetch(`${form.action}?${typed}`).catch(() => null);
  const html = response?.ok && !response.redirected ? await response.text() : "";
  if (request === newestRequest) show(html);
}

async function send() {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  const response = await fetch(form.action, { method: "POST", body: new FormData(form), signal: patience.signal });
  if (response.redirected || response.status === 403) return complain(form.dataset.signedOut);
  if (response.status === 507) return complain(form.dataset.diskFull);
  if (response.status === 408 || response.status >= 500) return complain(form.dataset.unreachable);
  const html = await response.text();
  if (response.ok) form.reset();
  form.elements.teams.value = "";
  show(html);
  answer.querySelector(".actions")?.scrollIntoView({ block: "nearest", behavior: "instant" });
  if (answer.querySelector(QUESTIONS)) moveTo(answer.querySelector(QUESTIONS));
  return response.ok;
}

async function save() {
  if (waitingKeys) return;
  waitingKeys = [];
  setStopped(null);
  answer.querySelectorAll("[role=alert]").forEach((notice) => notice.remove());
  newestRequest++;
  const saved = await send().catch(() => complain(form.dataset.unreachable));
  const keys = waitingKeys;
  waitingKeys = null;
  document.body.dispatchEvent(new Event("saved"));
  // After an arrow key or Delete, nobody can say what the clerk meant the boxes to hold.
  if (saved && !keys.some((key) => /^(Arrow|Delete|Home|End|Process)/.test(key))) return keys.forEach(replay);
  const typedOn = keys.some((key) => key.length === 1 || key === "Process");
  if (!saved || typedOn) setStopped({ typedOn: false });
  if (typedOn) noteTypingOn();
}

function replay(key) {
  if (waitingKeys) return waitingKeys.push(key);
  const box = document.activeElement;
  if (steer(key, box) || (key.length > 1 && key !== "Backspace")) return;
  const kept = box.value.slice(0, box.selectionStart);
  box.value = key !== "Backspace" ? kept + key : kept === box.value ? kept.slice(0, -1) : kept;
  check();
}

// Where the marks add up to zero the last is offered, selected, so that typing the slip's own replaces it.
function offerLast(last) {
  const others = boxes.slice(0, -1).filter((box) => box.name === "mark").map((box) => box.value.normalize("NFKC").trim());
  if (!form.querySelector("[data-zero-sum]") || last.value || !others.every((mark) => /^[+-]?\d+$/.test(mark))) return;
  last.value = others.reduce((left, mark) => left - Number(mark), 0);
  check();
}

// Acts on a key that moves or saves, and says whether it was one.
function steer(key, box) {
  const [earlier, next] = [-1, 1].map((step) => neighbour(box, step));
  if (key === "Escape" || (key === "Backspace" && earlier && !box.value)) {
    key === "Escape" ? form.reset() : moveTo(earlier);
    return true;
  }
  if (!boxes.includes(box) || !["Enter", " ", "Tab"].includes(key)) return false;
  if (!boxes[0].value) return key !== "Tab";
  if (next === boxes[boxes.length - 1]) offerLast(next);
  if (next) moveTo(next);
  else if (key === "Enter") save();
  else return key !== "Tab";
  return true;
}

form.addEventListener("keydown", (event) => {
  if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Tab" && event.shiftKey) return;
  if (waitingKeys) waitingKeys.push(event.key);
  else if (!isDropped(event) && !steer(event.key, event.target)) return;
  event.preventDefault();
});

form.addEventListener("input", (event) => boxes.includes(event.target) && check());

form.addEventListener("pointerdown", (event) => event.target.closest("label") && setStopped(null));

form.addEventListener("submit", (event) => {
  event.preventDefault();
  save();
});

form.addEventListener("reset", () => {
  newestRequest++;
  checkedTable = "";
  if (gameBox) gameBox.placeholder = "";
  show("");
  setStopped(null);
  boxes[0].focus();
});

document.getElementById("progress").addEventListener("click", (event) => {
  if (!event.target.dataset.table) return;
  form.reset();
  boxes[0].value = event.target.dataset.table;
  moveTo(neighbour(boxes[0], 1));
  check();
});
