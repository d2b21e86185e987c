// The rules form: answering questions, putting tie-breaks in order, offering the spare rows of a list one at a time,
// and filling in points by lead.
const order = document.querySelector(".tiebreak-order");
const form = order.closest("form");
const announce = (changed) => changed.dispatchEvent(new Event("input", { bubbles: true }));

// Moving an element takes the focus from it, which would strand a keyboard.
function move(item, before, focused) {
  if (before !== item) order.insertBefore(item, before);
  focused.focus({ preventScroll: true });
  item.scrollIntoView({ block: "nearest" });
}

order.addEventListener("change", ({ target }) => {
  const item = target.closest("li");
  const firstUnused = order.querySelector("li:not(.chosen)");
  // The lot leaves no tie, so nothing that follows it could apply.
  const lot = order.querySelector(".chosen [value=lot]")?.closest("li");
  item.classList.toggle("chosen", target.checked);
  move(item, (target.checked && lot) || firstUnused, target);
  announce(order);
});

order.addEventListener("click", ({ target }) => {
  if (!target.dataset.move) return;
  const item = target.closest("li");
  const up = target.dataset.move === "up";
  const neighbour = up ? item.previousElementSibling : item.nextElementSibling;
  if (!neighbour?.classList.contains("chosen")) return;
  move(item, up ? neighbour : neighbour.nextElementSibling, target);
  announce(order);
});

for (const list of document.querySelectorAll("[data-rows]")) {
  const spare = [...list.querySelectorAll(":scope > [data-spare]")];
  const add = list.querySelector(":scope > [data-add]");
  for (const row of spare) row.hidden = true;
  add.hidden = !spare.length;
  add.addEventListener("click", () => {
    const row = spare.shift();
    row.hidden = false;
    add.hidden = !spare.length;
    row.querySelector("input, select").focus();
  });
}

for (const filler of document.querySelectorAll("[data-fills]")) {
  filler.querySelector("button").addEventListener("click", () => {
    const boxes = [...filler.querySelectorAll("input")];
    if (!boxes.every((box) => box.reportValidity())) return;
    const [winner, loser, gain, loss, widest] = boxes.map((box) => Number(box.value));
    // Six decimals drop the error of binary fractions, and keep a third decimal for the server to refuse.
    const pair = (_none, lead) => [winner + gain * lead, loser - loss * lead].map((points) => Number(points.toFixed(6))).join(":");
    const table = document.getElementById(filler.dataset.fills);
    table.value = Array.from({ length: widest + 1 }, pair).join(" ");
    // A draw still earns the plain points, and must not be left below a loss.
    const [win, draw] = ["win", "draw"].map((outcome) => table.form.elements[`points-${outcome}`]);
    if (draw.value < loser || draw.value > winner) [win.value, draw.value] = [winner, Math.round((winner + loser) * 50) / 100];
    announce(table);
  });
}

// An answer to a question only fills in the form's own inputs, and is shown as chosen while they hold its values.
const answers = new Map([...form.querySelectorAll("[data-answer]")].map((radio) => [radio, JSON.parse(radio.dataset.answer)]));
const applies = (part) => getComputedStyle(part).display !== "none";

function fill(name, value) {
  if (name !== "tiebreaks") {
    const input = form.elements[name];
    input[input.type === "checkbox" ? "checked" : "value"] = value ?? "";
    return;
  }
  for (const box of order.querySelectorAll("input")) {
    box.checked = value.includes(box.value);
    box.closest("li").classList.toggle("chosen", box.checked);
  }
  order.prepend(...value.map((key) => order.querySelector(`[value=${key}]`).closest("li")));
}

function holds([name, value]) {
  const input = form.elements[name];
  if (!applies(input.closest("[data-rule]"))) return true;
  return input.type === "checkbox" ? input.checked === value : input.value.trim() === String(value ?? "");
}

function showAnswers() {
  for (const [radio, { means }] of answers) radio.checked = applies(radio.closest("label")) && Object.entries(means).every(holds);
}

for (const [radio, { means, brings }] of answers) {
  radio.addEventListener("input", () => Object.entries({ ...brings, ...means }).forEach(([name, value]) => fill(name, value)));
}
// Only once the server has said which rules now apply.
form.addEventListener("htmx:afterSettle", () => form.querySelector(".htmx-request") || showAnswers());
showAnswers();
for (const question of form.querySelectorAll(".question:has(.answers):not(:has(.answers :checked))")) {
  question.querySelector("details")?.setAttribute("open", "");
}
