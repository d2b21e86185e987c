document.getElementById("print").addEventListener("click", () => print());

// A bracket's lines cannot run from one sheet to the next, so its type shrinks until its names fit on one.
const SHEET_PIXELS = (180 * 96) / 25.4;
const SMALLER_POINTS = [12, 11, 10, 9];

for (const chart of document.querySelectorAll(".printed-chart")) {
  for (const points of SMALLER_POINTS) if (chart.offsetHeight > SHEET_PIXELS) chart.style.setProperty("--type", `${points}pt`);
}
