// A whole pad for a game that is played in levels: a row of keys for each team.
// It needs pad.html and level_pad.html of templates/results/referee/, and what the shell gives any pad.
// A game that is also recorded hand by hand gives `byHand(play)`, which returns what pad.js needs for that.
import { nameOf, showMark } from "./cards.js";
import { copy, fill, say, tell, toggle } from "./dom.js";
import { openPad } from "./pad.js";
import { byTeam, judgeLevels } from "./scores.js";

export function levelPad(shell, byHand = () => ({})) {
  const { root, teams, rules, headStarts } = shell;
  const numbers = teams.map((team) => team.number);
  const allFaces = rules.tables.faces;
  const passed = allFaces[allFaces.length - 1];
  const given = (shell.sheet || {}).levels || {};
  // The target may have been lowered since a level was tapped.
  let faces = byTeam(numbers.filter((team) => allFaces.includes(given[team])), (team) => given[team]);

  function levelKeys(team, choose) {
    const block = copy("level-keys");
    const other = numbers.find((number) => number !== team.number);
    block.parts.team.textContent = nameOf(team);
    const keys = allFaces.map((face) => {
      const key = toggle("", faces[team.number] === face, () => choose({ [team.number]: face }));
      showMark(key, face);
      key.disabled = face === passed && faces[other] === face;
      return key;
    });
    fill(block.parts.keys, keys);
    return block;
  }

  function verdictOn(marks, rulings) {
    const verdict = judgeLevels(numbers, marks, rulings, rules);
    const why = verdict.sides[numbers[0]].outcome !== "draw" ? "lead" : verdict.gap ? "within-margin" : "level";
    return Object.assign(verdict, { note: say(why, { lead: verdict.gap, margin: rules.draw_margin }) });
  }

  openPad(shell, ({ redraw, play }) => {
    const slip = document.createElement("div");
    const drawSlip = () => fill(slip, teams.map((team) => levelKeys(team, choose)));

    function choose(face) {
      faces = Object.assign({}, faces, face);
      drawSlip();
      redraw();
    }

    drawSlip();
    const slipSheet = () => (numbers.every((team) => faces[team]) ? { levels: faces } : null);
    return Object.assign({ slipName: say("by-levels"), slip, slipSheet, marksOf: ({ levels }) => levels, judge: verdictOn }, byHand(play));
  });

  const notice = copy("head-starts");
  tell(notice, Object.keys(headStarts).map((team) => say("head-start", { team, mark: headStarts[team] })).join(" "));
  root.insertBefore(notice, root.firstChild);
}
