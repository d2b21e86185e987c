// Guandan's entry pad: a level for each team, or the table hand by hand. rules.js comes before it in one module.
window.touyouPad = (shell) => {
  const { root, teams, rules, headStarts } = shell;
  const { copy, fill, say, tell, toggle, nameOf, showMark } = shell.tools;
  const numbers = teams.map((team) => team.number);
  const given = shell.sheet || {};
  let faces = Object.assign({}, given.levels);
  // Hands that are already entered keep the start that they were played from.
  let start = Object.assign({}, given.start, given.hands && given.hands.length ? {} : headStarts);
  const ladder = (hands) => climb(numbers, start, hands, rules);

  function levelKeys(team, choose) {
    const block = copy("guandan-levels");
    const other = numbers.find((number) => number !== team.number);
    block.parts.team.textContent = nameOf(team);
    const keys = FACES.slice(TWO).map((face) => {
      const key = toggle("", faces[team.number] === face, () => choose({ [team.number]: face }));
      showMark(key, face);
      key.disabled = face === FACES[PAST_ACE] && faces[other] === face;
      return key;
    });
    fill(block.parts.keys, keys);
    return block;
  }

  function handKeys(team, { levels, failures }, over, record) {
    const block = copy("guandan-hand");
    const counts = { failures: failures[team.number], attempts: rules.ace_attempts };
    block.parts.team.textContent = nameOf(team);
    showMark(block.parts.level, FACES[levels[team.number]]);
    tell(block.parts.failures, counts.failures && say(counts.attempts ? "failures-of" : "failures", counts));
    block.parts.keys.hidden = over;
    for (const key of block.querySelectorAll("[data-partner]")) {
      key.onclick = () => record({ winner: team.number, partner: Number(key.dataset.partner) });
    }
    return block;
  }

  function headStart(team, onChange) {
    const field = copy("guandan-start");
    const { level } = field.parts;
    field.parts.team.textContent = nameOf(team);
    fill(level, FACES.slice(TWO, PAST_ACE).map((face) => new Option(face)));
    level.value = start[team.number] || FACES[TWO];
    level.onchange = () => {
      start = Object.assign({}, start, { [team.number]: level.value });
      onChange();
    };
    return field;
  }

  function progress(hands) {
    const { levels, owner, event } = ladder(hands);
    const next = owner ? say("played-at", { hand: hands.length + 1, team: owner, level: FACES[levels[owner]] }) : say("first-hand");
    return { sheet: { hands, start }, next, won: event === "passed" };
  }

  function marksOf({ levels, hands }) {
    const reached = hands && ladder(hands).levels;
    return levels || forEach(numbers, (team) => FACES[reached[team]]);
  }

  function verdictOn(marks, rulings) {
    const { sides, undecided, lead } = judge(numbers, forEach(numbers, (team) => FACES.indexOf(marks[team])), rulings, rules);
    const why = sides[numbers[0]].outcome !== "draw" ? "lead" : lead ? "within-margin" : "level";
    return { sides, undecided, note: say(why, { lead, margin: rules.draw_margin }) };
  }

  openPad(shell, ({ redraw, play }) => {
    const slip = document.createElement("div");
    const board = copy("guandan-ladder");
    const drawSlip = () => fill(slip, teams.map((team) => levelKeys(team, choose)));

    function choose(face) {
      faces = Object.assign({}, faces, face);
      drawSlip();
      redraw();
    }

    function drawBoard(hands, over) {
      const now = ladder(hands);
      fill(board.parts.teams, teams.map((team) => handKeys(team, now, over, (hand) => play([...hands, hand]))));
      tell(board.parts.event, now.event && say(now.event, { team: nameOf(teams[numbers.indexOf(now.tried)]) }));
      board.parts.headStart.hidden = hands.length > 0;
      fill(board.parts.starts, teams.map((team) => headStart(team, () => play(hands))));
    }

    drawSlip();
    return {
      slipName: say("by-levels"),
      slip,
      board,
      slipSheet: () => (numbers.every((team) => faces[team]) ? { levels: faces } : null),
      progress,
      drawBoard,
      describe: (hand) => say("hand", { team: hand.winner, place: say(`place-${hand.partner}`) }),
      marksOf,
      judge: verdictOn,
    };
  });

  const notice = copy("guandan-head-starts");
  tell(notice, Object.keys(headStarts).map((team) => say("head-start", { team, mark: headStarts[team] })).join(" "));
  root.insertBefore(notice, root.firstChild);
};
