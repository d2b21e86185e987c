// A whole pad for a game that is played for scores: totals off the slip, or hand by hand with running totals.
// It needs templates/results/referee/score_pad.html, what the shell gives any pad, and from the game:
//   zeroSum                   whether a table's totals must add up to zero
//   unsigned                  whether no score is ever below zero
// and, if it is also recorded hand by hand:
//   scoresOf(hand)            {TEAM: score}
//   describe(hand)            the hand in a few words
//   handEntry(hands, record)  an element in which to enter the hand after `hands`; it calls `record(hand)`,
//                             and its `isBegun()` says whether anything has been tapped
import { copy, fill, say } from "./dom.js";
import { openPad } from "./pad.js";
import { addUp, judge, leader, signed } from "./scores.js";
import { totalsEntry } from "./totals.js";

export function scorePad(shell, game) {
  const { teams, rules, sheet } = shell;
  const numbers = teams.map((team) => team.number);
  const running = (hands) => addUp(numbers, hands.map(game.scoresOf));

  function describe(hand) {
    const gains = game.scoresOf(hand);
    return say("scored-hand", { hand: game.describe(hand), scores: numbers.map((team) => signed(gains[team])).join("\u00a0/\u00a0") });
  }

  openPad(shell, ({ redraw, play }) => {
    const slip = totalsEntry({ teams, scores: (sheet || {}).scores, zeroSum: game.zeroSum, unsigned: game.unsigned, onChange: redraw });
    const board = copy("score-board");
    let shown = null;

    function drawBoard(hands, over) {
      board.parts.entry.hidden = over;
      // A hand that is half entered outlasts a look at the slip.
      if (hands === shown) return;
      shown = hands;
      const scores = running(hands);
      fill(board.parts.running, teams.map((team) => runningTotal(team, scores[team.number])));
      fill(board.parts.entry, [game.handEntry(hands, (hand) => play([...hands, hand]))]);
    }

    return {
      slipName: say("by-totals"),
      slip,
      board: game.handEntry && board,
      slipSheet: () => slip.scores() && { scores: slip.scores() },
      progress: (hands) => ({ sheet: { hands }, next: say("next-hand", { hand: hands.length + 1 }) }),
      drawBoard,
      isBegun: () => board.parts.entry.firstChild.isBegun(),
      describe,
      winnerOf: (hand) => leader(numbers, game.scoresOf(hand)),
      marksOf: ({ scores, hands }) => scores || running(hands),
      judge: (scores, rulings) => judge(numbers, scores, rulings, rules),
    };
  });
}

function runningTotal(team, score) {
  const cell = copy("running-total");
  cell.parts.number.textContent = team.number;
  cell.parts.names.textContent = team.label;
  cell.parts.score.textContent = signed(score);
  return cell;
}
