// The totals off a paper slip. The sign has a key of its own, as many phones' number pads have no minus.
import { copy, fill, say, tell } from "./dom.js";
import { byTeam, signed, sum } from "./scores.js";

// Returns an element whose `scores()` is every team's total, or null while one is missing or they cannot be.
export function totalsEntry({ teams, scores = {}, zeroSum, unsigned, onChange }) {
  const entry = copy("totals");
  const numbers = teams.map((team) => team.number);
  const rows = byTeam(numbers, (number) => row(teams[numbers.indexOf(number)], scores[number], unsigned, changed));
  const typed = () => numbers.map((number) => rows[number].score());

  function problem() {
    if (typed().some((score) => Number.isNaN(score) || (unsigned && score < 0))) return say("not-a-score");
    const off = zeroSum && !typed().includes(null) && sum(typed());
    return off ? say("not-zero", { sum: signed(off) }) : "";
  }

  function changed() {
    tell(entry.parts.problem, problem());
    onChange();
  }

  // Enter goes on to the next box, and from the last puts the keyboard away, so that the outcome comes into view.
  entry.onkeydown = (event) => {
    const boxes = numbers.map((number) => rows[number].parts.digits);
    if (event.key !== "Enter" || !boxes.includes(event.target)) return;
    const next = boxes[boxes.indexOf(event.target) + 1];
    if (next) next.focus();
    else event.target.blur();
    changed();
  };
  entry.scores = () => (typed().includes(null) || problem() ? null : byTeam(numbers, (number) => rows[number].score()));
  entry.parts.aboutSigns.hidden = Boolean(unsigned);
  fill(entry.parts.rows, numbers.map((number) => rows[number]));
  return entry;
}

function row(team, score, unsigned, onChange) {
  const line = copy("totals-row");
  const { number, names, sign, digits } = line.parts;
  let negative = score < 0;

  function setSign(minus) {
    negative = minus;
    sign.hidden = Boolean(unsigned) && !minus;
    sign.textContent = minus ? "−" : "+";
    sign.setAttribute("aria-pressed", minus);
  }

  number.textContent = team.number;
  names.textContent = team.label;
  digits.setAttribute("aria-label", team.label);
  digits.value = score === undefined ? "" : Math.abs(score);
  setSign(negative);
  sign.onclick = () => {
    setSign(!negative);
    onChange();
  };
  digits.oninput = () => {
    const [, typedSign, rest] = digits.value.normalize("NFKC").trim().match(/^([-−+]?)(.*)$/);
    if (typedSign) setSign(typedSign !== "+");
    if (rest !== digits.value) digits.value = rest;
    onChange();
  };
  line.score = () => {
    if (!digits.value) return null;
    if (!/^\d+$/.test(digits.value)) return NaN;
    return negative ? 0 - digits.value : Number(digits.value);
  };
  return line;
}
