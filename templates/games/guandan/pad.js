// Guandan's entry pad: a level for each team, or the table hand by hand. rules.js comes before it in one module.
window.touyouPad = ({ root, teams, rules, sheet, headStarts = {}, mayRule, keep, offer, tools }) => {
  const { copy, fill, say, tell, toggle, nameOf } = tools;
  const numbers = teams.map((team) => team.number);
  const named = (number) => nameOf(teams.find((team) => team.number === number));
  const given = sheet || {};
  const state = {
    byHand: Boolean(given.hands),
    faces: Object.assign({}, given.levels),
    hands: given.hands || [],
    // Hands that are already entered keep the start that they were played from.
    start: Object.assign({}, given.start, given.hands && given.hands.length ? {} : headStarts),
    calledOff: Boolean(given.hands) && given.finished !== false,
    decider: given.decider,
    offender: given.offender,
  };
  const pad = copy("guandan-pad");
  const { parts } = pad;
  const ladder = () => climb(numbers, state.start, state.hands, rules);

  // Any change but the answer to it puts the question of the extra hand afresh.
  function change(values) {
    Object.assign(state, { decider: null }, values);
    draw();
  }

  function play(values) {
    change(Object.assign({ calledOff: false }, values));
    const { levels } = ladder();
    const sides = forEach(numbers, (team) => ({ mark: FACES[levels[team]] }));
    keep({ sheet: { hands: state.hands, start: state.start, finished: false }, finished: false, sides });
  }

  function levelKeys(team) {
    const block = copy("guandan-levels");
    const other = numbers.find((number) => number !== team.number);
    block.parts.team.textContent = nameOf(team);
    const keys = FACES.slice(TWO).map((face) => {
      const faces = Object.assign({}, state.faces, { [team.number]: face });
      const key = toggle(face, state.faces[team.number] === face, () => change({ faces }));
      key.dataset.mark = face;
      if (face === FACES[PAST_ACE]) key.dataset.caption = say("past-ace");
      key.disabled = face === FACES[PAST_ACE] && state.faces[other] === face;
      return key;
    });
    fill(block.parts.keys, keys);
    return block;
  }

  function handKeys(team, { levels, failures, over }) {
    const block = copy("guandan-hand");
    const counts = { failures: failures[team.number], attempts: rules.ace_attempts };
    block.parts.team.textContent = nameOf(team);
    block.parts.level.textContent = block.parts.level.dataset.mark = FACES[levels[team.number]];
    tell(block.parts.failures, counts.failures && say(counts.attempts ? "failures-of" : "failures", counts));
    block.parts.keys.hidden = over || state.calledOff;
    for (const key of block.querySelectorAll("[data-partner]")) {
      const hand = { winner: team.number, partner: Number(key.dataset.partner) };
      key.onclick = () => play({ hands: [...state.hands, hand] });
    }
    return block;
  }

  function headStart(team) {
    const field = copy("guandan-start");
    const { level } = field.parts;
    field.parts.team.textContent = nameOf(team);
    fill(level, FACES.slice(TWO, PAST_ACE).map((face) => new Option(face)));
    level.value = state.start[team.number] || FACES[TWO];
    level.onchange = () => play({ start: Object.assign({}, state.start, { [team.number]: level.value }) });
    return field;
  }

  function nextHand({ levels, owner, event, over }) {
    const hand = state.hands.length + 1;
    if (over || state.calledOff) return say(over && event !== "passed" ? "hand-limit" : "ended", { hands: hand - 1 });
    const limit = rules.max_hands ? ` ${say("most-hands", { most: rules.max_hands })}` : "";
    return (owner ? say("played-at", { hand, team: owner, level: FACES[levels[owner]] }) : say("first-hand")) + limit;
  }

  function drawLadder(now) {
    parts.next.textContent = nextHand(now);
    tell(parts.event, now.event && say(now.event, { team: named(now.tried) }));
    fill(parts.teams, teams.map((team) => handKeys(team, now)));
    parts.undo.disabled = !state.hands.length;
    parts.end.disabled = !state.hands.length || now.over;
    parts.end.textContent = say(state.calledOff && !now.over ? "play-on" : "end");
    parts.headStart.hidden = state.hands.length > 0;
    fill(parts.starts, teams.map(headStart));
    parts.played.hidden = !state.hands.length;
    const lines = state.hands.map((hand) => say("hand", { team: hand.winner, place: say(`place-${hand.partner}`) }));
    fill(parts.hands, lines.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
    tell(parts.last, lines.length && say("last-hand", { hand: lines[lines.length - 1] }));
  }

  // The levels that the table ended on, or null while there is more to enter.
  function finalLevels(now) {
    if (state.byHand) return now.over || state.calledOff ? now.levels : null;
    const complete = numbers.every((team) => state.faces[team]);
    return complete ? forEach(numbers, (team) => FACES.indexOf(state.faces[team])) : null;
  }

  function finished({ sides, undecided, lead }) {
    const whole = state.byHand ? { hands: state.hands, start: state.start } : { levels: state.faces };
    if (undecided) whole.decider = state.decider;
    if (state.offender) whole.offender = state.offender;
    const drawn = sides[numbers[0]].outcome === "draw";
    const why = state.offender ? "ruled" : undecided ? "decided" : !drawn ? "lead" : lead ? "within-margin" : "level";
    const note = say(why, { lead, margin: rules.draw_margin, team: state.offender });
    return { sheet: whole, finished: true, ruled: Boolean(state.offender), sides, note };
  }

  function draw() {
    const now = ladder();
    const levels = finalLevels(now);
    const verdict = levels && judge(numbers, levels, state, rules);
    const teamChoice = (key) => (team) => {
      const chosen = state[key] === team.number;
      return toggle(nameOf(team), chosen, () => change({ [key]: chosen ? null : team.number }));
    };
    const mode = (name, byHand) => toggle(say(name), state.byHand === byHand, () => change({ byHand }));

    fill(parts.modes, [mode("by-levels", false), mode("by-hand", true)]);
    parts.levels.hidden = state.byHand;
    parts.ladder.hidden = !state.byHand;
    if (state.byHand) drawLadder(now);
    else fill(parts.levels, teams.map(levelKeys));
    parts.decider.hidden = !verdict || !verdict.undecided;
    fill(parts.deciders, teams.map(teamChoice("decider")));
    parts.ruling.hidden = !mayRule || !verdict;
    fill(parts.offenders, teams.map(teamChoice("offender")));
    if (!parts.decider.hidden) parts.decider.scrollIntoView({ block: "nearest" });
    offer(verdict && (!verdict.undecided || state.decider) ? finished(verdict) : null);
  }

  const starts = Object.keys(headStarts).map((team) => say("head-start", { team, mark: headStarts[team] }));
  tell(parts.ruledStart, starts.join(" "));
  parts.undo.onclick = () => play({ hands: state.hands.slice(0, -1) });
  parts.end.onclick = () => change({ calledOff: !state.calledOff });
  parts.ruling.open = Boolean(state.offender);
  fill(root, [pad]);
  draw();
};
