// The records desk's keys. The server judges what is typed and words the answer; nothing here knows a game.
const form = document.getElementById("desk");
const answer = document.getElementById("answer");
const boxes = [...form.querySelectorAll(".desk-fields input")];
const labels = [...form.querySelectorAll("[data-side]")];
const PATIENCE_MS = 15000;

let newestRequest = 0;
let checkedTable = "";
// While a slip is being saved, a quick clerk is already typing the next. Those keys wait here.
let waitingKeys = null;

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

function moveTo(box) {
  box.focus();
  box.select();
}

async function check() {
  const request = ++newestRequest;
  // A choice between two versions belongs to the keys that it was asked about.
  if (form.elements.revision || form.elements.decider) show("");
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
  answer.querySelector("[name=reason], [type=radio]")?.focus();
  return response.ok;
}

async function save() {
  if (waitingKeys) return;
  waitingKeys = [];
  answer.querySelectorAll("[role=alert]").forEach((notice) => notice.remove());
  newestRequest++;
  const saved = await send().catch(() => complain(form.dataset.unreachable));
  const keys = waitingKeys;
  waitingKeys = null;
  document.body.dispatchEvent(new Event("saved"));
  // After an arrow key or Delete, nobody can say what the clerk meant the boxes to hold.
  if (saved && !keys.some((key) => /^(Arrow|Delete|Home|End|Process)/.test(key))) keys.forEach(replay);
  else if (keys.some((key) => key.length === 1)) complain(form.dataset.dropped);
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
  const others = boxes.slice(1, -1).map((box) => box.value.normalize("NFKC").trim());
  if (!form.querySelector("[data-zero-sum]") || last.value || !others.every((mark) => /^[+-]?\d+$/.test(mark))) return;
  last.value = others.reduce((left, mark) => left - Number(mark), 0);
  check();
}

// Acts on a key that moves or saves, and says whether it was one.
function steer(key, box) {
  const [earlier, next] = [-1, 1].map((step) => boxes[boxes.indexOf(box) + step]);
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
  else if (!steer(event.key, event.target)) return;
  event.preventDefault();
});

form.addEventListener("input", (event) => boxes.includes(event.target) && check());

form.addEventListener("submit", (event) => {
  event.preventDefault();
  save();
});

form.addEventListener("reset", () => {
  newestRequest++;
  checkedTable = "";
  show("");
  boxes[0].focus();
});

document.getElementById("progress").addEventListener("click", (event) => {
  if (!event.target.dataset.table) return;
  form.reset();
  boxes[0].value = event.target.dataset.table;
  moveTo(boxes[1]);
  check();
});
