document.getElementById("print").addEventListener("click", () => print());

// A bracket's lines cannot run from one sheet to the next, so its type shrinks until its names fit on one.
// It also shrinks a little to keep each name on one line.
const PIXELS_IN_A_MM = 96 / 25.4;
const SMALLER_POINTS = [12, 11, 10, 9];
const SMALLEST_FOR_A_NAME = 10;

const sheetHeight = (document.querySelector(".sheets.landscape") ? 180 : 267) * PIXELS_IN_A_MM;
const wraps = (name) => name.offsetHeight > 2 * parseFloat(getComputedStyle(name).fontSize);

// All are measured before any is changed, or the browser would lay the page out again for each chart.
for (const points of SMALLER_POINTS) {
  const tooLarge = (chart) =>
    chart.offsetHeight > sheetHeight || (points >= SMALLEST_FOR_A_NAME && [...chart.querySelectorAll(".slot-names span")].some(wraps));
  for (const chart of [...document.querySelectorAll(".printed-chart")].filter(tooLarge)) chart.style.setProperty("--type", `${points}pt`);
}
