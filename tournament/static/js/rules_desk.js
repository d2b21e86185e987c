// The rules desk. A question's markup says what is sent: named fields, and trays that hold the pieces tapped.
// `data-when="name=value …"` shows an element only while a field has one of those values. Nothing here knows a game.
// A question with controls of its own keeps its JSON in #own-question, empty until there is something to ask.
const form = document.getElementById("question");
const ruling = document.getElementById("ruling");
const trays = [...form.querySelectorAll(".tray")];
let openTray = null;
let newestRequest = 0;

const piecesOf = (tray) => [...tray.querySelectorAll("[data-code]")].map((piece) => piece.dataset.code);

function open(tray) {
  openTray = tray;
  trays.forEach((one) => one.querySelector(".tray-label").setAttribute("aria-pressed", one === tray));
}

// Between two runs of taps, never during one: the keys would move from under the thumb.
function makeRoomForRuling() {
  [ruling, openTray].forEach((element) => element.scrollIntoView({ block: "nearest" }));
}

function showWhatApplies() {
  for (const element of form.querySelectorAll("[data-when]")) {
    const conditions = element.dataset.when.split(" ").map((condition) => condition.split("="));
    element.hidden = !conditions.some(([name, value]) => form.elements[name].value === value);
  }
  if (!openTray || openTray.hidden) open(trays.find((tray) => !tray.hidden));
}

function add(key) {
  // A key may stand for several equal pieces, such as a rank in any suit. It gives the one used least.
  const used = (code) => piecesOf(openTray).filter((held) => held === code).length;
  const [code] = key.dataset.piece.trim().split(" ").sort((one, other) => used(one) - used(other));
  const piece = key.cloneNode(true);
  ["piece", "repeats", "when"].forEach((name) => delete piece.dataset[name]);
  piece.dataset.code = code;
  piece.title = form.dataset.remove;
  openTray.append(piece);
}

// The object within `question` that holds a dotted path's last key, and that key.
function place(question, path) {
  const keys = path.split(".");
  const last = keys.pop();
  return [keys.reduce((holder, key) => (holder[key] = holder[key] || {}), question), last];
}

function questionAsked() {
  const own = document.getElementById("own-question");
  if (own && !own.value) return null;
  const question = own ? JSON.parse(own.value) : {};
  for (const field of form.querySelectorAll("select[name], input[type=hidden][name]")) {
    const [holder, key] = place(question, field.name);
    if (field.value) holder[key] = "json" in field.dataset ? JSON.parse(field.value) : field.value;
  }
  for (const tray of trays.filter((one) => !one.hidden)) {
    const [holder, key] = place(question, tray.dataset.path);
    holder[key] = piecesOf(tray);
    if (!holder[key].length) return null;
  }
  return question;
}

function say(tone, headline, ...sentences) {
  const paragraph = (textContent, className = "") => Object.assign(document.createElement("p"), { textContent, className });
  ruling.className = `ruling notice notice-${tone}`;
  ruling.textContent = "";
  if (headline) ruling.append(paragraph(headline, "ruling-headline"));
  ruling.append(...sentences.map((sentence) => paragraph(sentence)));
}

async function ask() {
  const request = ++newestRequest;
  const question = questionAsked();
  if (!question) return say("info", "", ruling.dataset.waiting);
  ruling.setAttribute("aria-busy", "true");
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(question) };
  const answer = await fetch(form.action, options).then((response) => response.json(), () => null).catch(() => null);
  if (request !== newestRequest) return;
  ruling.removeAttribute("aria-busy");
  if (!answer) return say("error", "", form.dataset.unreachable);
  if (answer.detail) return say("warning", "", answer.detail);
  const noted = (answer.readings || []).filter((reading) => reading.notes.length);
  say("info", answer.ruling, answer.reason, ...noted.map((reading) => `${reading.name} — ${reading.notes.join(" ")}`));
}

form.addEventListener("click", (event) => {
  const [key, piece, tray] = ["[data-piece]", "[data-code]", ".tray"].map((selector) => event.target.closest(selector));
  if (tray) open(tray);
  if (tray && !piece) makeRoomForRuling();
  if (key) add(key);
  if (piece) piece.remove();
  if (key || piece) ask();
});

form.addEventListener("change", (event) => {
  showWhatApplies();
  if (event.target.matches("select") && openTray) makeRoomForRuling();
  ask();
});

// The level and the like stay as they are from one question to the next.
form.addEventListener("reset", (event) => {
  event.preventDefault();
  form.querySelectorAll("[data-code]").forEach((piece) => piece.remove());
  form.querySelectorAll("details select").forEach((select) => (select.value = ""));
  openTray = null;
  showWhatApplies();
  ask();
});

showWhatApplies();
ask();
