// Dushi's entry pad: the finishing order, or a solo and its outcome. deals.js comes before it in one module.
window.touyouPad = (shell) => {
  const { teams } = shell;
  const { copy, fill, reveal, say, tell, toggle } = shell.tools;
  const numbers = teams.map((team) => team.number);
  const labelOf = (number) => teams.find((team) => team.number === number).label;
  // Two players at a table may share a name.
  const named = (number) => (teams.filter((team) => team.label === labelOf(number)).length > 1 ? `${number} ` : "") + labelOf(number);

  function handEntry(_deals, record) {
    const entry = copy("dushi-deal");
    const { parts } = entry;
    const state = { isSolo: false, out: [], solo: null, outcome: null, second: null, forced: false };

    function change(values) {
      Object.assign(state, values);
      draw();
      reveal(parts.record);
    }

    // Null while there is more to tap. The last of the four needs no tap.
    function entered() {
      const { out, solo, outcome, second, forced } = state;
      const left = numbers.filter((number) => !out.includes(number));
      if (!state.isSolo) return left.length > 1 ? null : { order: [...out, ...left] };
      if (!solo || !outcome) return null;
      if (outcome === "small") return second && { solo, outcome, second };
      return outcome === "failed" && forced ? { solo, outcome, forced } : { solo, outcome };
    }

    function placeKey(number, order) {
      const tapped = state.out.includes(number);
      const out = tapped ? state.out.filter((other) => other !== number) : [...state.out, number];
      const key = toggle(named(number), tapped, () => change({ out }));
      if (order.includes(number)) key.dataset.place = order.indexOf(number) + 1;
      return key;
    }

    function draw() {
      const deal = entered();
      const scores = deal && scoresOf(deal, numbers);
      const choice = (text, key, value, more) => toggle(text, state[key] === value, () => change(Object.assign({ [key]: value }, more)));
      const defenders = numbers.filter((number) => number !== state.solo);

      fill(parts.kinds, [choice(say("no-solo"), "isSolo", false), choice(say("solo"), "isSolo", true)]);
      parts.byOrder.hidden = state.isSolo;
      parts.bySolo.hidden = !state.isSolo;
      fill(parts.places, numbers.map((number) => placeKey(number, (deal && deal.order) || state.out)));
      fill(parts.soloists, numbers.map((number) => choice(named(number), "solo", number, { second: null })));
      fill(parts.outcomes, Object.keys(DEFENDER_PAYS).map((outcome) => choice(say(outcome), "outcome", outcome)));
      parts.small.hidden = !state.solo || state.outcome !== "small";
      fill(parts.seconds, defenders.map((number) => choice(named(number), "second", number)));
      parts.failed.hidden = state.outcome !== "failed";
      fill(parts.failed, [choice(say("chosen"), "forced", false), choice(say("forced"), "forced", true)]);
      tell(parts.scores, deal && numbers.map((number) => signed(scores[number])).join(" / "));
      parts.record.disabled = !deal;
      parts.record.onclick = () => record(deal);
    }

    entry.isBegun = () => Boolean(state.isSolo ? state.solo || state.outcome : state.out.length);
    draw();
    return entry;
  }

  function describe({ order, solo, outcome, forced }) {
    if (order) return say("first-out", { player: named(order[0]) });
    return say(forced ? "forced-solo" : "chosen-solo", { player: named(solo), outcome: say(outcome) });
  }

  scorePad(shell, { zeroSum: true, scoresOf: (deal) => scoresOf(deal, numbers), describe, handEntry });
};
