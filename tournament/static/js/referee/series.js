// Best of several games, around any game's own pad: one game is open at a time, and the whole series is what is sent.
// It needs templates/results/referee/series.html, and takes what the shell gives any pad, with the series' `length`.
import { forfeit, inWords, marksOfGame, nameOf } from "./cards.js";
import { copy, fill, reveal, say, tell, toggle } from "./dom.js";
import { byTeam, sum } from "./scores.js";

export function seriesPad(shell, length) {
  const { root, teams, rules, keep, offer } = shell;
  const numbers = teams.map((team) => team.number);
  const panel = copy("series");
  const { parts } = panel;
  // The rules may have made a series of the table since a single game was entered for it.
  const sheets = shell.sheet ? shell.sheet.games || [shell.sheet] : [];
  // A ruling on the whole series is made and revoked at the records desk. A change to one game leaves it standing.
  const offender = shell.sheet && shell.sheet.games && shell.sheet.offender;
  const finishedOf = (some) => some.filter((game) => game.finished);
  const absentIn = (sheet) => teams.filter((team) => sheet && sheet.absent && sheet.absent.includes(team.number));
  const games = sheets.slice(0, length).map(judged);
  const lastOpen = () => (isOver(games) ? games.length - 1 : [...games, {}].findIndex((game) => !game.finished));

  // A game's pad says what a sheet comes to as soon as it is opened, on the page or not.
  function judged(sheet) {
    if (sheet.absent) return forfeit({ teams }, absentIn(sheet));
    let result = null;
    const silent = { root: document.createElement("div"), sheet, headStarts: {}, keep() {}, offer: (offered) => (result = offered) };
    window.touyouPad(Object.assign({}, shell, silent));
    const finished = Boolean(result) && sheet.finished !== false;
    return { sheet, finished, sides: finished ? result.sides : byTeam(numbers, () => ({})) };
  }

  function wins(some, team) {
    return some.filter((game) => game.finished && game.sides[team].outcome === "win").length;
  }

  function isOver(some) {
    const outright = rules.match_by === "wins" && numbers.some((team) => wins(some, team) > length / 2);
    return outright || finishedOf(some).length === length;
  }

  function levelScore({ sides }, team) {
    const [own, other] = [team, numbers.find((number) => number !== team)].map((number) => sides[number]);
    if (own.absent || other.absent) return rules[own.absent ? "forfeit_loss" : "forfeit_win"].level_score;
    return rules.tables.level_score_when_level + rules.tables.faces.indexOf(own.mark) - rules.tables.faces.indexOf(other.mark);
  }

  // The series as a result. `undecided` if it ends level and may not, even once `decider` is given.
  function added(some, decider) {
    const played = finishedOf(some);
    const marks = byTeam(numbers, (team) => (rules.match_by === "wins" ? wins(played, team) : sum(played.map((game) => levelScore(game, team)))));
    const result = { sheet: { games: some.map((game) => game.sheet) }, games: some, finished: isOver(some) };
    if (offender) {
      result.sheet.offender = offender;
      return Object.assign(result, { finished: true, sides: byTeam(numbers, (team) => ({ outcome: team === offender ? "loss" : "win" })) });
    }
    if (!result.finished) return Object.assign(result, { sides: byTeam(numbers, (team) => ({ mark: marks[team] })) });
    const neverCame = teams.filter((team) => played.every((game) => game.sides[team.number].absent));
    if (neverCame.length) return Object.assign(result, { sides: forfeit({ teams }, neverCame).sides });
    const ahead = numbers.find((team) => numbers.some((other) => marks[team] > marks[other]));
    const undecided = !ahead && !rules.draws;
    const winner = undecided ? decider : ahead;
    if (undecided) result.sheet.decider = decider;
    const side = (team) => ({
      mark: marks[team],
      outcome: !winner ? "draw" : team === winner ? "win" : "loss",
      decided_by: undecided && team === winner ? rules.equal_levels : null,
    });
    return Object.assign(result, { sides: byTeam(numbers, side), undecided });
  }

  function open(index) {
    const stored = games[index] && games[index].sheet;
    let absent = absentIn(stored);
    let entered = null;

    function draw(decider) {
      const game = absent.length ? forfeit({ teams }, absent) : entered;
      const all = [...games.slice(0, index), game, ...games.slice(index + 1)];
      const count = game && (all.findIndex((_game, at) => at >= index && isOver(all.slice(0, at + 1))) + 1 || all.length);
      const series = game && added(all.slice(0, count), decider);
      const asking = Boolean(series && series.undecided);
      parts.pad.hidden = absent.length > 0;
      fill(parts.absentees, teams.map((team) => toggle(nameOf(team), absent.includes(team), () => mark(team))));
      parts.decider.hidden = !asking;
      tell(parts.question, asking && say(`series-${rules.equal_levels}`));
      fill(parts.deciders, teams.map((team) => toggle(nameOf(team), decider === team.number, () => draw(team.number))));
      if (asking) reveal(parts.decider);
      if (!series || (asking && !decider)) return offer(null);
      const outcome = say("game-outcome", { game: index + 1, outcome: inWords({ teams }, game) });
      const stands = say("series-stands", { score: numbers.map((team) => series.sides[team].mark).join(":") });
      const warning = count < all.length ? say("games-dropped", { game: count }) : game.warning;
      const words = series.finished ? { note: outcome } : { words: outcome, note: stands };
      return offer(Object.assign(series, words, { warning, ruled: game.ruled }));
    }

    function mark(team) {
      absent = absent.includes(team) ? absent.filter((other) => other !== team) : [...absent, team];
      draw();
    }

    // Only the last game can be in play. A change to an earlier one's hands waits to be confirmed.
    function keepHands(game) {
      if (index < games.length - 1) return;
      games[index] = game;
      drawKeys();
      keep(added(games.slice()));
    }

    function gameKey(_none, at) {
      const key = toggle(say("game", { game: at + 1 }), at === index, () => at !== index && open(at));
      const marks = games[at] && games[at].finished ? marksOfGame(teams, games[at]) : "";
      key.appendChild(Object.assign(document.createElement("small"), { textContent: marks }));
      key.disabled = at > lastOpen();
      return key;
    }

    const drawKeys = () => fill(parts.games, Array.from({ length }, gameKey));
    drawKeys();
    parts.forfeit.open = absent.length > 0;
    window.touyouPad(
      Object.assign({}, shell, {
        root: parts.pad,
        sheet: absent.length ? null : stored,
        headStarts: index ? {} : shell.headStarts,
        keep: keepHands,
        offer(result) {
          entered = result;
          draw();
        },
      }),
    );
  }

  fill(root, [panel]);
  open(lastOpen());
}
