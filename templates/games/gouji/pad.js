// Gouji's entry pad: players are tapped in the order they went out. deals.js comes before it in one module.
window.touyouPad = (shell) => {
  const { teams, rules } = shell;
  const { copy, fill, say, tell, toggle } = shell.tools;
  const numbers = Array.from({ length: rules.place_points.length / 2 }, (_none, index) => index + 1);
  const everybody = [].concat(...teams.map((team) => numbers.map((number) => [team.number, number])));
  // Being burned brings no tribute, so it is worth marking only where it changes the score.
  const kinds = ["unopened", "stuck_three", ...(rules.mark_points.burned ? ["burned"] : []), "revolution"];
  const otherTeam = (team) => teams.find(({ number }) => number !== team).number;

  function named([team, number]) {
    const name = teams.find((one) => one.number === team).players[number - 1];
    return name || say(number ? "numbered-player" : "some-player", { team, number });
  }

  function tributeLine([cause, payer, receiver]) {
    const textContent = say("pays", { cause: say(cause), payer: named(payer), receiver: named(receiver) });
    return Object.assign(document.createElement("li"), { textContent });
  }

  function handEntry(deals, record) {
    const entry = copy("gouji-deal");
    const { parts } = entry;
    // `marking` is a mark in the making: its kind, and then its player while the rival is asked for.
    const state = { out: [], marks: [], marking: null };

    function change(values) {
      Object.assign(state, values);
      draw();
    }

    function tap(player) {
      const { out, marks, marking } = state;
      const others = out.filter((other) => !same(other, player));
      if (!marking) return change({ out: others.length < out.length ? others : [...out, player] });
      const add = (mark, more) => change(Object.assign({ marks: [...marks, mark], marking: null }, more));
      if (marking.player) return add(Object.assign({ rival: player[1] }, marking));
      const mark = { kind: marking.kind, team: player[0], player: player[1] };
      if (mark.kind === "revolution") return add(mark, { out: others });
      if (mark.kind === "burned") return add(mark);
      const earlier = marks.find((other) => other.rival && same(markedPlayer(other), player));
      return earlier ? add(Object.assign({ rival: earlier.rival }, mark)) : change({ marking: mark });
    }

    function mayTap(player) {
      const { marks, marking } = state;
      const has = (kind) => marks.some((mark) => mark.kind === kind && same(markedPlayer(mark), player));
      if (marking && marking.player) return player[0] !== marking.team;
      return !has("revolution") && !(marking && has(marking.kind));
    }

    function playerKey(player, deal) {
      const rebel = rebelsOf(state.marks).findIndex((other) => same(other, player));
      const among = deal ? placesOf(deal) : state.out;
      const place = rebel >= 0 ? everybody.length - rebel : among.findIndex((other) => same(other, player)) + 1;
      const key = toggle(named(player), !state.marking && state.out.some((other) => same(other, player)), () => tap(player));
      if (place) key.dataset.place = place;
      key.disabled = !mayTap(player);
      return key;
    }

    function teamColumn({ number: team }, deal) {
      const column = copy("gouji-team");
      column.parts.team.textContent = say("team-number", { team });
      fill(column.parts.keys, numbers.map((number) => playerKey([team, number], deal)));
      return column;
    }

    function kindKey(kind) {
      const chosen = Boolean(state.marking) && state.marking.kind === kind;
      return toggle(say(kind), chosen, () => change({ marking: chosen ? null : { kind } }));
    }

    function markLine(mark) {
      const line = copy("gouji-mark");
      const rival = mark.rival && named([otherTeam(mark.team), mark.rival]);
      line.parts.words.textContent = say(rival ? "marked-with-rival" : "marked", { kind: say(mark.kind), player: named(markedPlayer(mark)), rival });
      line.parts.remove.onclick = () => change({ marks: state.marks.filter((other) => other !== mark) });
      return line;
    }

    function prompt(deal) {
      const { marking } = state;
      if (!marking) return say(!deal ? "tap-in-order" : deal.players.includes(null) ? "tap-on" : "all-placed");
      return marking.player ? say("tap-rival", { player: named(markedPlayer(marking)) }) : say("tap-marked", { kind: say(marking.kind) });
    }

    function draw() {
      const deal = dealOf(everybody, state.out, state.marks);
      const scores = deal && scoresOf(deal, rules);
      parts.prompt.textContent = prompt(deal);
      parts.prompt.classList.toggle("asking", Boolean(state.marking));
      fill(parts.teams, teams.map((team) => teamColumn(team, deal)));
      fill(parts.kinds, kinds.map(kindKey));
      fill(parts.marks, state.marks.map(markLine));
      tell(parts.scores, deal && teams.map((team) => signed(scores[team.number])).join(" / "));
      parts.record.disabled = !deal || Boolean(state.marking);
      parts.record.onclick = () => record(deal);
    }

    const due = deals.length ? tributeAfter(deals[deals.length - 1]) : [];
    parts.tribute.hidden = !deals.length;
    parts.nothingDue.hidden = due.length > 0;
    parts.howToPay.hidden = !due.length;
    fill(parts.due, due.map(tributeLine));
    entry.isBegun = () => state.out.length > 0 || state.marks.length > 0;
    draw();
    return entry;
  }

  function describe(deal) {
    const sweep = !rules.first_out && rules.sweep_score && isSweep(deal);
    return say(sweep ? "sweep" : "first-out", { team: deal.order[0], player: named(placesOf(deal)[0]) });
  }

  scorePad(shell, { zeroSum: false, scoresOf: (deal) => scoresOf(deal, rules), describe, handEntry });
};
