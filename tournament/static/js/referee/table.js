// The second screen: one table, with the game's own pad in it. docs/referees.md describes what a pad must do.
import { forfeit, inWords, matchup, nameOf, sameOutcome, showMark, statusLine, titleOf } from "./cards.js";
import { announceMove, byId, copy, fill, reveal, say, tell, toggle } from "./dom.js";
import * as outbox from "./outbox.js";
import { seriesPad } from "./series.js";
import { known, sync } from "./server.js";

const IS_TEAM = Boolean(byId("phone").dataset.team);
const hasNoHands = ({ hands, games }) => (games ? games.every(hasNoHands) : Boolean(hands) && !hands.length);

// Returns a function that brings the screen up to date. It never touches what is being entered.
export function openTable(table, leave, start = outbox.standing(table)) {
  const screen = copy("table-screen");
  const { parts } = screen;
  const draft = outbox.draftFor(table);
  const correcting = !IS_TEAM && [start.result, table.result].some((result) => result && result.finished);
  // A team's reports never build on each other, so it goes by the table as it sees it now.
  let basis = IS_TEAM ? { revision: table.revision, follows: start.follows } : draft || start;
  let offered = null;
  let absent = [];
  let hasHands = false;
  let refresh = () => takeHeadStarts() || update();

  const chosen = () => (absent.length ? forfeit(table, absent) : offered);

  function send(result, reason) {
    basis = outbox.add(table, basis, result, reason);
    outbox.dropDraft(table);
    sync();
  }

  // Only a referee's sheet shows live, and never in place of a finished result.
  function keep(result) {
    screen.classList.add("just-kept");
    hasHands = !hasNoHands(result.sheet);
    if (IS_TEAM || correcting) outbox.keepDraft(table, basis, result.sheet);
    else send(result);
  }

  function offer(result) {
    offered = result;
    showChoice();
  }

  function showChoice() {
    const result = chosen();
    parts.pad.hidden = absent.length > 0;
    fill(parts.absentees, table.teams.map((team) => toggle(nameOf(team), absent.includes(team), () => mark(team))));
    parts.confirm.hidden = !result;
    update();
    if (!result) return;
    parts.words.textContent = result.words || inWords(table, result);
    tell(parts.note, result.note);
    tell(parts.warning, result.warning);
    fill(parts.result, [matchup(table, result)]);
    parts.reason.required = correcting || Boolean(result.ruled);
    parts.why.hidden = !parts.reason.required;
    parts.send.classList.toggle("in-reach", parts.why.hidden);
    reveal(parts.confirm);
  }

  function mark(team) {
    absent = absent.includes(team) ? absent.filter((other) => other !== team) : [...absent, team];
    showChoice();
  }

  function update() {
    const now = (known.tables || []).find(({ id }) => id === table.id);
    const own = outbox.entry(basis.follows);
    const agreed = now && now.result && chosen() && sameOutcome(table, now.result, chosen());
    // Until its receipt comes, a newer revision may be this phone's own. News that is already shown stays.
    const mayBeOwn = own && !own.receipt && parts.changed.hidden;
    // A hand that was undone leaves nothing to differ from, and for a team neither does a void result.
    const blank = now && (now.result ? !now.result.finished && hasNoHands(now.result.sheet) : IS_TEAM);
    const changed = now && !agreed && !mayBeOwn && !blank && now.revision > outbox.revisionOf(basis);
    // "Saved" is about the hands so far, and must not stand above a result that is yet to be confirmed.
    const line = own && !chosen() && statusLine(own);
    // The line that says so above the table may be scrolled out of sight.
    if (line && !own.receipt && !known.reachable) tell(line.parts.advice, say("unreachable"));
    fill(parts.status, line ? [line] : []);
    if (changed) showTheirs(now);
    showNews(!now && !known.closed, Boolean(changed));
  }

  // News of the table goes where the eye is: beside the outcome once there is one, and until then above the pad.
  function showNews(gone, changed) {
    const fresh = (gone && parts.gone.hidden) || (changed && parts.changed.hidden);
    const place = chosen() ? parts.aboveOutcome : parts.abovePad;
    parts.gone.hidden = !gone;
    parts.changed.hidden = !changed;
    if (parts.news.parentNode !== place) place.appendChild(parts.news);
    if (fresh && chosen()) reveal(parts.confirm);
    if (fresh) announceMove(screen);
  }

  function showTheirs(now) {
    fill(parts.stored, [matchup(now, now.result)]);
    parts.adopt.onclick = () => startAgain(now, { result: now.result, revision: now.revision, follows: "" });
  }

  // A head start is often ruled while the referee waits at the open table. Hands that are in keep their start.
  function takeHeadStarts() {
    const now = (known.tables || []).find(({ id }) => id === table.id);
    if (!now || hasHands || chosen() || JSON.stringify(now.head_starts) === JSON.stringify(table.head_starts)) return false;
    startAgain(now, outbox.standing(now));
    announceMove(byId("one-table"));
    return true;
  }

  function startAgain(now, from) {
    outbox.dropDraft(table);
    refresh = openTable(now, leave, from);
  }

  screen.addEventListener("animationend", () => screen.classList.remove("just-kept"));
  parts.title.textContent = titleOf(table);
  parts.correcting.hidden = !correcting;
  parts.resumed.hidden = !correcting || !draft;
  parts.discard.onclick = () => startAgain(table, start);
  parts.back.onclick = leave;
  parts.confirm.onsubmit = (event) => {
    event.preventDefault();
    if (parts.send.disabled) return;
    parts.send.disabled = true;
    send(chosen(), parts.why.hidden ? "" : parts.reason.value);
    byId("find").value = "";
    leave();
  };
  const sheet = (draft && draft.sheet) || refusedSheet(table) || (start.result && start.result.sheet);
  absent = table.teams.filter((team) => sheet && sheet.absent && sheet.absent.includes(team.number));
  hasHands = Boolean(sheet) && !hasNoHands(sheet);
  parts.forfeit.open = absent.length > 0;
  // Once a series has games, a side that leaves forfeits those that remain, and what was played stands.
  if (sheet && sheet.games && !hasNoHands(sheet)) parts.forfeit.hidden = true;
  const openPad = table.best_of > 1 ? (shell) => seriesPad(shell, table.best_of) : window.touyouPad;
  openPad({
    root: parts.pad,
    teams: table.teams,
    rules: known.rules[table.round],
    sheet: absent.length ? null : sheet,
    headStarts: table.head_starts || {},
    mayRule: !IS_TEAM,
    keep,
    offer,
    tools: { copy, fill, reveal, say, tell, toggle, nameOf, showMark },
  });
  showChoice();
  fill(byId("one-table"), [screen]);
  window.scrollTo(0, 0);
  return () => refresh();
}

// What the server refused is offered again, so that it can be mended and not entered afresh.
function refusedSheet(table) {
  const own = outbox.latestFor(table);
  return own && own.result && own.receipt && own.receipt.fate === "refused" && own.result.sheet;
}
