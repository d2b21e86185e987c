// Tables, results and entries as the page shows them, for any game and any number of sides.
import { copy, fill, say, tell } from "./dom.js";
import { known } from "./server.js";

export const nameOf = (team) => say("team", { team: team.number, names: team.label });
export const titleOf = (table) => say("title", { round: table.round, table: table.number });

export function matchup(table, result) {
  const card = copy("matchup");
  card.parts.number.textContent = table.number;
  fill(card.parts.sides, table.teams.map((team) => side(team, result ? result.sides[team.number] : {})));
  const games = ((result && result.games) || []).filter((game) => game.finished);
  const line = (game, index) => `${say("game", { game: index + 1 })} ${marksOfGame(table.teams, game)}`.replace(/ /g, "\u00a0");
  tell(card.parts.games, games.map(line).join(" · "));
  card.parts.live.hidden = !result || result.finished;
  return card;
}

// A mark that the hall has a word for is shown by that word.
function markInWords(mark) {
  const name = document.querySelector(`template[data-mark-name="${mark}"]`);
  return name ? name.content.textContent : mark === undefined || mark === null ? "" : String(mark);
}

export function showMark(element, mark) {
  element.dataset.mark = mark;
  tell(element, markInWords(mark));
}

// Such as 9:5. A tick marks a winner whom the marks may not show.
export function marksOfGame(teams, { sides, sheet }) {
  const ticked = ({ outcome, decided_by: decidedBy }) => outcome === "win" && (decidedBy || sheet.offender);
  const shown = (earned) => (earned.absent ? say("forfeit") : markInWords(earned.mark) || "–") + (ticked(earned) ? "✓" : "");
  return teams.map((team) => shown(sides[team.number])).join(":");
}

function side(team, { mark, outcome, absent, decided_by: decidedBy }) {
  const row = copy("side");
  row.parts.number.textContent = team.number;
  row.parts.names.textContent = team.label;
  row.parts.absent.hidden = !absent;
  showMark(row.parts.mark, mark);
  if (typeof mark === "number") row.parts.mark.className = "mark-score";
  row.parts.outcome.classList.add(`outcome-${outcome}`);
  tell(row.parts.outcome, outcome && say(decidedBy ? `won-${decidedBy}` : outcome));
  return row;
}

export function sameOutcome(table, one, other) {
  const earned = ({ mark, outcome, absent, decided_by: decidedBy }) => [absent ? "absent" : mark, outcome, decidedBy].join();
  const whole = (result) => [result, ...(result.games || [])].map(({ sides }) => table.teams.map(({ number }) => earned(sides[number]))).join();
  return whole(one) === whole(other);
}

export function forfeit(table, absent) {
  const sides = {};
  for (const team of table.teams) {
    sides[team.number] = { absent: absent.includes(team), outcome: absent.includes(team) ? "loss" : "win" };
  }
  return { sheet: { absent: absent.map((team) => team.number) }, finished: true, sides };
}

// The outcome as a sentence to read aloud.
export function inWords(table, result) {
  if (result.games && !result.finished) {
    return say("game-outcome", { game: result.games.length, outcome: inWords(table, result.games[result.games.length - 1]) });
  }
  const those = (test) => table.teams.filter((team) => test(result.sides[team.number])).map(nameOf).join(say("and"));
  const absent = those((earned) => earned.absent);
  const winners = those((earned) => earned.outcome === "win");
  const sharing = table.teams.length > 2 && those((earned) => earned.outcome === "draw");
  if (sharing) return say("shared", { teams: sharing });
  const sentences = [absent && say("absent", { teams: absent }), winners && say("won", { teams: winners })];
  return sentences.filter(Boolean).join(" ") || say("drawn");
}

const STATUSES = { saved: "saved", waiting: "waiting", replaced: "replaced", refused: "lost", dismissed: "lost", outdated: "lost" };
export const statusOf = (entry) => (entry.receipt ? STATUSES[entry.receipt.fate] || "held" : "unsent");
// The server keeps nothing of an entry that it refuses.
export const isRefused = (entry) => Boolean(entry.receipt) && entry.receipt.fate === "refused";

export function statusLine(entry) {
  const line = copy("status");
  const status = statusOf(entry);
  line.dataset.status = status;
  line.parts.label.textContent = say(status);
  line.parts.title.textContent = titleOf(entry.table);
  tell(line.parts.detail, entry.receipt && status !== "saved" && entry.receipt.detail !== known.closed && entry.receipt.detail);
  line.parts.live.hidden = !entry.result || entry.result.finished || status !== "saved";
  tell(line.parts.advice, isRefused(entry) && say(entry.receipt.mendable && !known.closed ? "mend" : "read-out"));
  return line;
}
