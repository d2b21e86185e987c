// What every game's pad shares: the slip or hand by hand, undo, ending early, deciding a draw and a ruling against a team.
// It needs templates/results/referee/pad.html and what the shell gives any pad. `gameOf({redraw, play})` returns the rest:
//   slipName, slip            what entering the slip is called, and its element
//   slipSheet()               the slip as a sheet, or null while it is incomplete
//   marksOf(sheet)            {TEAM: mark}, for a sheet of either form
//   judge(marks, rulings)     {sides, undecided, lead, note?}, given {decider, offender}
// and, if the game is also recorded hand by hand:
//   board                     the element for that
//   progress(hands)           {sheet, next, won?}: the sheet so far, the next hand in words, and whether play is decided
//   drawBoard(hands, over)
//   isBegun()                 optional: whether keys of the next hand have been tapped
//   describe(hand)            the hand in a few words
//   winnerOf(hand)            the team that won it, if one did
// The game calls `redraw()` when the slip changes, and `play(hands)` with all the hands so far.
import { nameOf } from "./cards.js";
import { copy, fill, reveal, say, tell, toggle } from "./dom.js";
import { byTeam, pointsAt, shownByHands } from "./scores.js";

export function openPad({ root, teams, rules, sheet, mayRule, keep, offer }, gameOf) {
  const numbers = teams.map((team) => team.number);
  const given = sheet || {};
  const state = {
    byHand: Boolean(given.hands),
    hands: given.hands || [],
    calledOff: Boolean(given.hands) && given.finished !== false,
    decider: given.decider,
    offender: given.offender,
  };
  const pad = copy("pad");
  const { parts } = pad;
  const game = gameOf({ redraw: () => change({}), play });
  const atLimit = (hands) => Boolean(rules.max_hands) && hands.length >= rules.max_hands;
  const cannotGoOn = (hands) => Boolean(game.progress(hands).won) || atLimit(hands);
  const isOver = (hands) => cannotGoOn(hands) || state.calledOff;

  // Any change but the answer to it puts the question of the decider afresh.
  function change(values) {
    Object.assign(state, { decider: null }, values);
    draw();
  }

  // As much of the next hand's keys as the screen holds, from the top.
  function showBoard() {
    if (state.byHand && !isOver(state.hands)) [parts.board, parts.next].forEach(reveal);
  }

  function switchTo(byHand) {
    change({ byHand });
    showBoard();
  }

  function play(hands) {
    change({ hands, calledOff: false });
    showBoard();
    const soFar = Object.assign({}, game.progress(hands).sheet, { finished: false });
    const marks = game.marksOf(soFar);
    keep({ sheet: soFar, finished: false, sides: byTeam(numbers, (team) => ({ mark: marks[team] })) });
  }

  // Returns the sheet once the table is over.
  function drawHands() {
    const { hands, calledOff } = state;
    const { sheet: soFar, next, won } = game.progress(hands);
    const over = isOver(hands);
    const lines = hands.map((hand) => game.describe(hand));
    const limit = rules.max_hands ? ` ${say("most-hands", { most: rules.max_hands })}` : "";
    parts.next.textContent = over ? say(atLimit(hands) && !won ? "hand-limit" : "ended", { hands: hands.length }) : next + limit;
    game.drawBoard(hands, over);
    tell(parts.last, hands.length && say("last-hand", { hand: lines[lines.length - 1] }));
    parts.undo.disabled = !hands.length;
    parts.end.disabled = !hands.length || cannotGoOn(hands);
    parts.end.textContent = say(calledOff && !parts.end.disabled ? "play-on" : "end");
    parts.played.hidden = !hands.length;
    fill(parts.hands, lines.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
    return over ? soFar : null;
  }

  function deciderShown({ hands }) {
    if (!hands) return undefined;
    const course = [[], ...hands.map((_hand, index) => hands.slice(0, index + 1))].map((soFar) => game.marksOf({ hands: soFar }));
    return shownByHands(numbers, course, game.winnerOf(hands[hands.length - 1]), rules);
  }

  function finished(played, { sides, undecided, lead, note }, asking) {
    const { decider, offender } = state;
    const whole = Object.assign({}, played, asking && { decider }, offender && { offender });
    const points = sides[numbers[0]].outcome !== "draw" && pointsAt(lead, rules);
    const how = offender ? say("ruled", { team: offender }) : undecided ? say(`rule-${rules.equal_levels}`) : note;
    const why = [how, points && say("points", { winner: points[0], loser: points[1] })].filter(Boolean).join(" ");
    const leftOut = state.byHand && game.isBegun && game.isBegun();
    const warning = leftOut ? say("left-out", { hand: state.hands.length + 1 }) : "";
    return { sheet: whole, finished: true, ruled: Boolean(offender), sides, note: why, warning };
  }

  function draw() {
    const played = state.byHand ? drawHands() : game.slipSheet();
    const shown = played && deciderShown(played);
    const verdict = played && game.judge(game.marksOf(played), { offender: state.offender, decider: shown || state.decider });
    const asking = Boolean(verdict) && verdict.undecided && !shown;
    const teamChoice = (key) => (team) => {
      const chosen = state[key] === team.number;
      return toggle(nameOf(team), chosen, () => change({ [key]: chosen ? null : team.number }));
    };
    const mode = (name, byHand) => toggle(name, state.byHand === byHand, () => switchTo(byHand));

    fill(parts.modes, [mode(game.slipName, false), mode(say("by-hand"), true)]);
    parts.slip.hidden = state.byHand;
    parts.sheet.hidden = !state.byHand;
    parts.decider.hidden = !asking;
    tell(parts.whyDrawn, asking && game.judge(game.marksOf(played), {}).note);
    tell(parts.question, asking && say(`question-${rules.equal_levels}`));
    fill(parts.deciders, teams.map(teamChoice("decider")));
    parts.ruling.hidden = !mayRule || !verdict || teams.length !== 2;
    fill(parts.offenders, teams.map(teamChoice("offender")));
    if (asking) reveal(parts.decider);
    offer(verdict && (!asking || state.decider) ? finished(played, verdict, asking) : null);
  }

  parts.undo.onclick = () => play(state.hands.slice(0, -1));
  parts.end.onclick = () => change({ calledOff: !state.calledOff });
  parts.ruling.open = Boolean(state.offender);
  fill(parts.slip, [game.slip]);
  parts.modes.hidden = !game.board;
  fill(parts.board, game.board ? [game.board] : []);
  fill(root, [pad]);
  draw();
}
