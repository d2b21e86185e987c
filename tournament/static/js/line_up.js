// Choosing a player who has a seat already swaps the two, so that a line-up never names anybody twice.
for (const side of document.querySelectorAll("[data-line-up]")) {
  const seats = [...side.querySelectorAll("select")];
  let before = seats.map((seat) => seat.value);
  side.addEventListener("change", ({ target }) => {
    const other = seats.find((seat) => seat !== target && seat.value === target.value);
    if (other) other.value = before[seats.indexOf(target)];
    before = seats.map((seat) => seat.value);
  });
}
