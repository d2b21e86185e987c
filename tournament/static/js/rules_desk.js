// The rules desk. A question's markup says what is sent: named fields, and trays that hold the pieces tapped.
// `data-when="name=value …"` shows an element only while a field has one of those values. Nothing here knows a game.
// A question with controls of its own keeps its JSON in #own-question, empty until there is something to ask.
const form = document.getElementById("question");
const ruling = document.getElementById("ruling");
const trays = [...form.querySelectorAll(".tray")];
const declarations = [...form.querySelectorAll("[data-declares]")];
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
  const used = (code) => trays.flatMap(piecesOf).filter((held) => held === code).length;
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
  for (const declaration of declarations) {
    Object.assign(question[declaration.dataset.declares], JSON.parse(declaration.querySelector("select").value || "{}"));
  }
  return question;
}

// `mayBe` holds each play's readings. What was declared stays chosen for as long as it is one of them.
function offerReadings(mayBe = {}) {
  for (const declaration of declarations) {
    const select = declaration.querySelector("select");
    const [readings, chosen] = [mayBe[declaration.dataset.declares] || [], select.value];
    select.length = 1;
    select.append(...readings.map(({ name, type, rank }) => new Option(name, JSON.stringify({ type, rank }))));
    select.value = chosen;
    select.selectedIndex = Math.max(0, select.selectedIndex);
    declaration.hidden = readings.length < 2;
  }
}

// Other cards, or the same at another level, are another play.
function forgetDeclarations(tray) {
  const affected = declarations.filter((one) => !tray || tray.dataset.path === `${one.dataset.declares}.cards`);
  affected.forEach((declaration) => (declaration.querySelector("select").value = ""));
}

// In the address, so that it outlasts a reload and goes along to the other questions and rule books.
function keep(field) {
  const withField = (address) => {
    const url = new URL(address);
    url.searchParams.set(field.name, field.value);
    return url.href;
  };
  history.replaceState(null, "", withField(location.href));
  document.querySelectorAll(".chips a").forEach((link) => (link.href = withField(link.href)));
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
  if (!question) {
    offerReadings();
    ruling.removeAttribute("aria-busy");
    return say("info", "", ruling.dataset.waiting);
  }
  ruling.setAttribute("aria-busy", "true");
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(question) };
  const answer = await fetch(form.action, options).then((response) => response.json(), () => null).catch(() => null);
  if (request !== newestRequest) return;
  ruling.removeAttribute("aria-busy");
  if (!answer) return say("error", "", form.dataset.unreachable);
  if (answer.detail) return say("warning", "", answer.detail);
  offerReadings(answer.may_be);
  const noted = (answer.readings || []).filter((reading) => reading.notes.length);
  const notes = [...(answer.notes || []), ...noted.map((reading) => `${reading.name} — ${reading.notes.join(" ")}`)];
  say("info", answer.ruling, answer.reason, ...notes, answer.basis);
  ruling.lastChild.className = "ruling-basis";
}

form.addEventListener("click", (event) => {
  const [key, piece, tray] = ["[data-piece]", "[data-code]", ".tray"].map((selector) => event.target.closest(selector));
  if (tray) open(tray);
  if (tray && !piece) makeRoomForRuling();
  if (key) add(key);
  if (piece) piece.remove();
  if (key || piece) {
    forgetDeclarations(openTray);
    ask();
  }
});

form.addEventListener("change", (event) => {
  if (event.target.matches("[data-kept]")) {
    keep(event.target);
    forgetDeclarations();
  }
  showWhatApplies();
  if (event.target.matches("select") && openTray) makeRoomForRuling();
  ask();
});

// The level and the like stay as they are from one question to the next.
form.addEventListener("reset", (event) => {
  event.preventDefault();
  form.querySelectorAll("[data-code]").forEach((piece) => piece.remove());
  openTray = null;
  showWhatApplies();
  ask();
});

showWhatApplies();
ask();
