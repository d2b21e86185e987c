// Guandan's entry pad: a level for each team, or the table hand by hand. rules.js comes before it in one module.
window.touyouPad = (shell) => (shell.rules.ladder ? ladderPad(shell) : everyHandAtTwoPad(shell));

const describe = (hand, { say }) => say("hand", { team: hand.winner, place: say(`place-${hand.partner}`) });

function partnerKeys(team, { copy, nameOf }, record) {
  const block = copy("guandan-hand");
  block.parts.team.textContent = nameOf(team);
  for (const key of block.querySelectorAll("[data-partner]")) {
    key.onclick = () => record({ winner: team.number, partner: Number(key.dataset.partner) });
  }
  return block;
}

function everyHandAtTwoPad(shell) {
  const { teams, rules, tools } = shell;
  const numbers = teams.map((team) => team.number);

  function handEntry(_hands, record) {
    const entry = Object.assign(document.createElement("div"), { isBegun: () => false });
    tools.fill(entry, teams.map((team) => partnerKeys(team, tools, record)));
    return entry;
  }

  scorePad(shell, { unsigned: true, scoresOf: (hand) => scoresOf(numbers, hand, rules), describe: (hand) => describe(hand, tools), handEntry });
}

function ladderPad(shell) {
  const { teams, rules, headStarts } = shell;
  const { copy, fill, say, tell, nameOf, showMark } = shell.tools;
  const numbers = teams.map((team) => team.number);
  const given = shell.sheet || {};
  const { target } = rules;
  const allFaces = rules.tables.faces;
  // The target may have been lowered since a head start was tapped or ruled.
  const atMostTarget = (levels) => byTeam(Object.keys(levels), (team) => (allFaces.includes(levels[team]) ? levels[team] : target));
  // Hands that are already entered keep the start that they were played from.
  let start = atMostTarget(Object.assign({}, given.start, given.hands && given.hands.length ? {} : headStarts));
  const ladder = (hands) => climb(numbers, start, hands, rules);

  function handKeys(team, { marks, failures }, over, record) {
    const block = partnerKeys(team, shell.tools, record);
    const counts = { failures: failures[team.number], attempts: rules.ace_attempts, target };
    showMark(block.parts.level, marks[team.number]);
    tell(block.parts.failures, counts.failures && say(counts.attempts ? "failures-of" : "failures", counts));
    block.parts.keys.hidden = over;
    return block;
  }

  function headStart(team, onChange) {
    const field = copy("guandan-start");
    const { level } = field.parts;
    field.parts.team.textContent = nameOf(team);
    fill(level, allFaces.slice(0, -1).map((face) => new Option(face)));
    level.value = start[team.number] || allFaces[0];
    level.onchange = () => {
      start = Object.assign({}, start, { [team.number]: level.value });
      onChange();
    };
    return field;
  }

  function progress(hands) {
    const { marks, owner, event } = ladder(hands);
    const next = owner ? say("played-at", { hand: hands.length + 1, team: owner, level: marks[owner] }) : say("first-hand");
    return { sheet: { hands, start }, next, won: event === "passed" };
  }

  levelPad(shell, (play) => {
    const board = copy("guandan-ladder");

    function drawBoard(hands, over) {
      const now = ladder(hands);
      fill(board.parts.teams, teams.map((team) => handKeys(team, now, over, (hand) => play([...hands, hand]))));
      tell(board.parts.event, now.event && say(now.event, { target, team: nameOf(teams[numbers.indexOf(now.tried)]) }));
      board.parts.headStart.hidden = hands.length > 0;
      fill(board.parts.starts, teams.map((team) => headStart(team, () => play(hands))));
    }

    return {
      board,
      progress,
      drawBoard,
      describe: (hand) => describe(hand, shell.tools),
      winnerOf: (hand) => hand.winner,
      marksOf: ({ levels, hands }) => levels || ladder(hands).marks,
    };
  });
}
