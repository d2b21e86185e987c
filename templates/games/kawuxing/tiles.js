// An element in which to tap in a hand; it needs tiles.html. After each tap `onChange` is given the body for
// desk/kawuxing/hand/, with no winning tile while the hand only waits, or null while tiles are missing.
function tilePicker(onChange) {
  const [HAND_SIZE, COPIES] = [13, 4];
  const picker = document.getElementById("tile-picker").content.firstElementChild.cloneNode(true);
  const [rack, prompt] = [".tile-rack", ".tile-prompt"].map((part) => picker.querySelector(part));
  const [keys, modes] = [".tile-keys", ".tile-modes"].map((part) => Array.from(picker.querySelector(part).children));
  const order = keys.map((key) => key.dataset.tile);
  const [hand, melds] = [[], []];
  let [winning, kind] = [null, ""];

  const missing = () => HAND_SIZE - 3 * melds.length - hand.length;
  const sizeOf = (meldKind) => (!meldKind ? 1 : meldKind === "pung" ? 3 : COPIES);
  const tilesOf = (meld) => Array(sizeOf(meld.kind)).fill(meld.tile);
  const held = (tile) => hand.concat(winning, ...melds.map(tilesOf)).filter((other) => other === tile).length;

  function change(act) {
    act();
    draw();
    onChange(missing() ? null : Object.assign({ hand, melds }, winning && { winning_tile: winning }));
  }

  function add(tile) {
    if (kind) melds.push({ kind, tile });
    else if (missing()) hand.push(tile);
    else winning = tile;
    hand.sort((one, other) => order.indexOf(one) - order.indexOf(other));
    kind = "";
  }

  function face(tile, takeBack) {
    const shown = keys[order.indexOf(tile)].cloneNode(true);
    return Object.assign(shown, { disabled: false, onclick: () => change(takeBack) });
  }

  function drawRack() {
    rack.textContent = "";
    melds.forEach((meld, index) => {
      const group = rack.appendChild(Object.assign(document.createElement("span"), { className: "tile-meld" }));
      group.dataset.kind = meld.kind;
      tilesOf(meld).forEach((tile) => group.appendChild(face(tile, () => melds.splice(index, 1))));
    });
    hand.forEach((tile, index) => rack.appendChild(face(tile, () => hand.splice(index, 1))));
    if (winning) rack.appendChild(face(winning, () => (winning = null))).classList.add("tile-winning");
  }

  function draw() {
    const step = kind ? "meld" : missing() ? "more" : winning ? "complete" : "winning";
    drawRack();
    prompt.textContent = prompt.dataset[step].replace("{left}", missing());
    keys.forEach((key) => (key.disabled = step === "complete" || held(key.dataset.tile) + sizeOf(kind) > COPIES));
    for (const mode of modes) {
      mode.setAttribute("aria-pressed", mode.value === kind);
      mode.disabled = Boolean(mode.value) && missing() < 3;
    }
  }

  keys.forEach((key) => (key.onclick = () => change(() => add(key.dataset.tile))));
  modes.forEach((mode) => (mode.onclick = () => change(() => (kind = mode.value))));
  draw();
  return picker;
}
