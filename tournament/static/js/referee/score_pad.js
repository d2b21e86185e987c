// A whole pad for a game that is played for scores: totals off the slip, or hand by hand with running totals and undo.
// It needs templates/referee/score_pad.html, what the shell gives any pad, and from the game:
//   zeroSum                   whether a table's totals must add up to zero
//   scoresOf(hand)            {TEAM: score}
//   describe(hand)            the hand in a few words
//   handEntry(hands, record)  an element in which to enter the hand after `hands`; it calls `record(hand)`
import { nameOf } from "./cards.js";
import { copy, fill, say, tell, toggle } from "./dom.js";
import { addUp, byTeam, judge, signed } from "./scores.js";
import { totalsEntry } from "./totals.js";

export function scorePad({ root, teams, rules, sheet, mayRule, keep, offer }, game) {
  const numbers = teams.map((team) => team.number);
  const given = sheet || {};
  const state = {
    byHand: Boolean(given.hands),
    hands: given.hands || [],
    calledOff: Boolean(given.hands) && given.finished !== false,
    decider: given.decider,
    offender: given.offender,
  };
  const pad = copy("score-pad");
  const { parts } = pad;
  const totals = totalsEntry({ teams, scores: given.scores, zeroSum: game.zeroSum, onChange: () => change({}) });
  const running = () => addUp(numbers, state.hands.map(game.scoresOf));
  const atLimit = () => Boolean(rules.max_hands) && state.hands.length >= rules.max_hands;
  const over = () => atLimit() || state.calledOff;

  // Any change but the answer to it puts the question of the extra hand afresh.
  function change(values) {
    Object.assign(state, { decider: null }, values);
    draw();
  }

  function play(hands) {
    change({ hands, calledOff: false });
    openHand();
    if (!over()) parts.running.scrollIntoView({ block: "nearest" });
    const scores = running();
    const sides = byTeam(numbers, (team) => ({ mark: scores[team] }));
    keep({ sheet: { hands, finished: false }, finished: false, sides });
  }

  function openHand() {
    fill(parts.entry, [game.handEntry(state.hands, (hand) => play([...state.hands, hand]))]);
  }

  function runningTotal(team, score) {
    const cell = copy("running-total");
    cell.parts.number.textContent = team.number;
    cell.parts.names.textContent = team.label;
    cell.parts.score.textContent = signed(score);
    return cell;
  }

  function drawHands() {
    const [scores, hands] = [running(), state.hands.length];
    const next = rules.max_hands ? "next-hand-of" : "next-hand";
    const stage = atLimit() ? "hand-limit" : state.calledOff ? "ended" : next;
    fill(parts.running, teams.map((team) => runningTotal(team, scores[team.number])));
    parts.next.textContent = say(stage, { hands, hand: hands + 1, most: rules.max_hands });
    parts.entry.hidden = over();
    parts.undo.disabled = !hands;
    parts.end.disabled = !hands || atLimit();
    parts.end.textContent = say(state.calledOff && !atLimit() ? "play-on" : "end");
    parts.played.hidden = !hands;
    const lines = state.hands.map((hand) => {
      const gains = game.scoresOf(hand);
      return say("scored-hand", { hand: game.describe(hand), scores: numbers.map((team) => signed(gains[team])).join(" / ") });
    });
    fill(parts.hands, lines.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
    tell(parts.last, hands && say("last-hand", { hand: lines[hands - 1] }));
  }

  function finished(scores, { sides, undecided }) {
    const whole = state.byHand ? { hands: state.hands } : { scores };
    if (undecided) whole.decider = state.decider;
    if (state.offender) whole.offender = state.offender;
    const note = state.offender ? say("ruled", { team: state.offender }) : undecided ? say("decided") : "";
    return { sheet: whole, finished: true, ruled: Boolean(state.offender), sides, note };
  }

  function draw() {
    const scores = state.byHand ? over() && running() : totals.scores();
    const verdict = scores && judge(numbers, scores, state, rules);
    const teamChoice = (key) => (team) => {
      const chosen = state[key] === team.number;
      return toggle(nameOf(team), chosen, () => change({ [key]: chosen ? null : team.number }));
    };
    const mode = (name, byHand) => toggle(say(name), state.byHand === byHand, () => change({ byHand }));

    fill(parts.modes, [mode("by-totals", false), mode("by-hand", true)]);
    parts.totals.hidden = state.byHand;
    parts.sheet.hidden = !state.byHand;
    if (state.byHand) drawHands();
    parts.decider.hidden = !verdict || !verdict.undecided;
    fill(parts.deciders, teams.map(teamChoice("decider")));
    parts.ruling.hidden = !mayRule || !verdict || teams.length !== 2;
    fill(parts.offenders, teams.map(teamChoice("offender")));
    offer(verdict && (!verdict.undecided || state.decider) ? finished(scores, verdict) : null);
  }

  parts.undo.onclick = () => play(state.hands.slice(0, -1));
  parts.end.onclick = () => change({ calledOff: !state.calledOff });
  parts.ruling.open = Boolean(state.offender);
  fill(parts.totals, [totals]);
  fill(root, [pad]);
  openHand();
  draw();
}
