// The rules form: putting tie-breaks in order, offering the spare rows of a list one at a time, and filling in points by lead.
const order = document.querySelector(".tiebreak-order");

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
});

order.addEventListener("click", ({ target }) => {
  if (!target.dataset.move) return;
  const item = target.closest("li");
  const up = target.dataset.move === "up";
  const neighbour = up ? item.previousElementSibling : item.nextElementSibling;
  if (neighbour?.classList.contains("chosen")) move(item, up ? neighbour : neighbour.nextElementSibling, target);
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
    table.dispatchEvent(new Event("input", { bubbles: true }));
  });
}
