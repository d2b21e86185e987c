// One winner's patterns: tapped in, or found by the server from the tiles.
const HAND_READER = "/api/v1/desk/kawuxing/hand/";
const PATIENCE_MS = 6000;

function whyNot({ say }, patterns, selfDrawn) {
  const fault = impossible(patterns, selfDrawn);
  return fault && say(fault.why, { one: say(fault.one), other: fault.other && say(fault.other) });
}

// The server's answer, or null if there is none in time.
function readTiles(question) {
  const headers = { "Content-Type": "application/json", "Accept-Language": document.documentElement.lang };
  const asked = fetch(HAND_READER, { method: "POST", credentials: "omit", headers, body: JSON.stringify(question) });
  const answered = asked.then((response) => (response.ok ? response.json() : null)).catch(() => null);
  return Promise.race([answered, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null))]);
}

// An element with the chosen `patterns`, which is to be told by `draw(selfDrawn)` how the hand was won.
// `cannotWin` is true while it holds tiles that the server has found not to win.
function patternKeys(tools, player, onChange) {
  const { copy, fill, say, tell, toggle } = tools;
  const panel = copy("kawuxing-patterns");
  const { parts } = panel;
  let latestAsked = 0;

  function choose(patterns) {
    panel.patterns = patterns;
    onChange();
  }

  function key(pattern, selfDrawn) {
    const chosen = panel.patterns.includes(pattern);
    const patterns = chosen ? panel.patterns.filter((other) => other !== pattern) : [...panel.patterns, pattern];
    const refusal = !chosen && whyNot(tools, patterns, selfDrawn);
    const button = toggle(say(pattern), chosen, () => (refusal ? tell(parts.refusal, refusal) : choose(patterns)));
    button.appendChild(document.createElement("small")).textContent = `×${FACTORS[pattern]}`;
    button.classList.toggle("ruled-out", Boolean(refusal));
    return button;
  }

  async function ask(question) {
    const asked = ++latestAsked;
    const complete = question && question.winning_tile;
    tell(parts.answer, complete && say("asking"));
    if (panel.cannotWin) {
      panel.cannotWin = false;
      onChange();
    }
    if (!complete) return;
    const answer = await readTiles(question);
    if (asked !== latestAsked) return;
    const beyondTiles = panel.patterns.filter((pattern) => [...SELF_DRAWN_ONLY, ...DISCARD_ONLY].includes(pattern));
    panel.cannotWin = Boolean(answer) && !answer.win;
    if (answer) choose([...answer.patterns, ...beyondTiles]);
    tell(parts.answer, !answer ? say("no-server") : answer.win ? say("found") : answer.reason);
    parts.answer.classList.toggle("notice-warning", !answer || !answer.win);
    parts.answer.scrollIntoView({ block: "nearest" });
  }

  panel.patterns = [];
  panel.draw = (selfDrawn) => {
    tell(parts.refusal, "");
    fill(parts.keys, Object.keys(FACTORS).map((pattern) => key(pattern, selfDrawn)));
  };
  parts.title.textContent = say("patterns-of", { player });
  fill(parts.picker, [tilePicker(ask)]);
  return panel;
}
