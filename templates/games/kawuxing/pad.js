// Kawuxing's entry pad. rules.js, tiles.js and pattern_keys.js come before it in one module.
window.touyouPad = (shell) => {
  const { teams, rules, tools } = shell;
  const { copy, fill, reveal, say, tell, toggle } = tools;
  const numbers = teams.map((team) => team.number);
  const teamOf = (number) => teams[numbers.indexOf(number)];
  const named = (number) => `${say("player", { team: number })} ${teamOf(number).label}`;
  const othersThan = (...some) => numbers.filter((number) => !some.includes(number));
  const toggled = (list, one) => (list.includes(one) ? list.filter((other) => other !== one) : [...list, one]);
  const kongName = (kong) => (kong.from ? say("direct-from", { team: kong.from }) : say(kong.kind));

  function playerKey(team, pressed, onPress) {
    const key = toggle(say("player", { team }), pressed, onPress);
    key.appendChild(document.createElement("small")).textContent = teamOf(team).label;
    return key;
  }

  function shareInWords({ patterns, dropped, revealed, multiplier, amount }) {
    const terms = patterns.map((pattern) => `${say(pattern)} ×${FACTORS[pattern]}`);
    if (revealed) terms.push(`${say("revealed")} ×${REVEALED_FACTOR}`);
    const form = !terms.length ? "plain-share" : amount < multiplier ? "capped-share" : "share";
    const aside = dropped.length ? ` ${say("dropped", { patterns: dropped.map((one) => say(one)).join(say("and")) })}` : "";
    return say(form, { patterns: terms.join(" · "), product: multiplier, share: amount }) + aside;
  }

  function kongInWords({ kind, chain }) {
    return chain > 1 ? say("kong-in-chain", { kong: say(kind), chain, factor: 2 ** (chain - 1) }) : say(kind);
  }

  function paymentLine({ payers: [one, other], payee, amount, why, share, kong }) {
    const line = copy("kawuxing-payment");
    line.parts.sum.textContent = say(other ? "each-pays" : "pays", { payer: one, one, other, payee, amount });
    line.parts.why.textContent = kong ? kongInWords(kong) : say(why, { share: share && shareInWords(share) });
    return line;
  }

  function describe({ winners = [], discarder }) {
    const team = winners.map((winner) => winner.team).join(say("and"));
    return say(!team ? "drawn-hand" : discarder ? "won-on-discard" : "won-self-drawn", { team, discarder });
  }

  function handEntry(hands, record) {
    const entry = copy("kawuxing-hand");
    const { parts } = entry;
    // The discarder is undefined until the referee has said, and null for a self-drawn win.
    const state = { winners: [], discarder: undefined, revealed: [], kongs: [], kongMaker: null };
    const panels = new Map(numbers.map((team) => [team, patternKeys(tools, named(team), draw)]));

    function change(values) {
      Object.assign(state, values);
      draw();
    }

    function changeWin(values) {
      change(values);
      if (parts.patterns.firstChild) reveal(parts.patterns.firstChild);
    }

    function winnerKey(team) {
      const winners = toggled(state.winners, team);
      const discarder = winners.length === 2 ? othersThan(...winners)[0] : undefined;
      const key = playerKey(team, state.winners.includes(team), () => changeWin({ winners, discarder }));
      return Object.assign(key, { disabled: winners.length > 2 });
    }

    function wayKey(discarder) {
      const words = discarder ? say("discarded", { team: discarder }) : say("drew-it");
      return toggle(words, state.discarder === discarder, () => changeWin({ discarder }));
    }

    function revealKey(team) {
      const place = state.revealed.indexOf(team) + 1;
      const key = playerKey(team, place > 0, () => change({ revealed: toggled(state.revealed, team) }));
      if (place) key.dataset.place = place;
      return key;
    }

    function kongMakerKey(team) {
      const chosen = state.kongMaker === team;
      const key = playerKey(team, chosen, () => change({ kongMaker: chosen ? null : team }));
      return Object.assign(key, { disabled: state.kongs.length >= MOST_KONGS });
    }

    function kongKindKeys(team) {
      const kinds = [{ kind: "concealed" }, { kind: "added" }, ...othersThan(team).map((from) => ({ kind: "direct", from }))];
      const add = (kind) => change({ kongs: [...state.kongs, Object.assign({ team, chain: 1 }, kind)], kongMaker: null });
      return kinds.map((kind) => toggle(kongName(kind), false, () => add(kind)));
    }

    function kongLine(kong) {
      const line = copy("kawuxing-kong");
      const { words, chain, remove } = line.parts;
      // A run may begin with a kong that is yet to be entered.
      const length = Math.min(Math.max(state.kongs.length + 1, kong.chain), MOST_KONGS);
      const places = Array.from({ length }, (_none, index) => index + 1);
      words.textContent = say("kong-of", { team: kong.team, kong: kongName(kong) });
      fill(chain, places.map((place) => new Option(say(place > 1 ? "chained" : "single-kong", { chain: place }), place)));
      chain.value = kong.chain;
      chain.onchange = () => {
        kong.chain = Number(chain.value);
        draw();
      };
      remove.onclick = () => change({ kongs: toggled(state.kongs, kong) });
      return line;
    }

    function faultOf({ team, patterns }) {
      if (state.discarder === undefined) return say("say-how");
      return panels.get(team).cannotWin ? say("cannot-win", { player: named(team) }) : whyNot(tools, patterns, !state.discarder);
    }

    function drawOutcome() {
      const { discarder, revealed, kongs } = state;
      const winners = state.winners.map((team) => ({ team, patterns: panels.get(team).patterns }));
      const hand = { winners, discarder, revealed, kongs };
      const problem = winners.map(faultOf).find(Boolean);
      const dealer = nextDealer([hand]);
      tell(parts.problem, problem);
      fill(parts.payments, problem ? [] : paymentsFor(hand, numbers, rules).map(paymentLine));
      parts.outcome.hidden = !problem && !parts.payments.children.length;
      tell(parts.nextDealer, !problem && (dealer ? say("next-dealer", { player: named(dealer) }) : say("same-dealer")));
      const scores = !problem && dealer && scoresOf(hand);
      const gains = scores ? ` ${numbers.map((team) => signed(scores[team])).join(" / ")}` : "";
      parts.record.textContent = say(dealer ? "record-win" : "record-drawn") + gains;
      parts.record.classList.toggle("btn-primary", Boolean(dealer));
      parts.record.classList.toggle("btn-outline-primary", !dealer);
      parts.record.disabled = Boolean(problem);
      parts.bar.classList.toggle("in-reach", Boolean(scores));
      parts.record.onclick = () => record(hand);
    }

    function draw() {
      const { winners, discarder, kongMaker } = state;
      const ways = winners.length === 1 ? [null, ...othersThan(...winners)] : winners.length ? [discarder] : [];
      const shown = discarder === undefined ? [] : winners.map((team) => panels.get(team));
      fill(parts.winners, numbers.map(winnerKey));
      fill(parts.ways, ways.map(wayKey));
      fill(parts.patterns, shown);
      shown.forEach((panel) => panel.draw(!discarder));
      fill(parts.revealed, numbers.map(revealKey));
      fill(parts.kongMakers, numbers.map(kongMakerKey));
      fill(parts.kongKinds, kongMaker ? kongKindKeys(kongMaker) : []);
      fill(parts.kongs, state.kongs.map(kongLine));
      drawOutcome();
    }

    const dealer = nextDealer(hands);
    parts.dealer.textContent = dealer ? say("dealer", { player: named(dealer) }) : say("first-dealer");
    entry.isBegun = () => [state.winners, state.revealed, state.kongs].some((tapped) => tapped.length > 0);
    draw();
    return entry;
  }

  const scoresOf = (hand) => netScores(paymentsFor(hand, numbers, rules), numbers);
  scorePad(shell, { zeroSum: true, scoresOf, describe, handEntry });
};
