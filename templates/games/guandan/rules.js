// scoring/games/guandan/ladder.py and table.py again, for a phone that cannot ask the server.
// A browser test holds the two to each other. Levels are numbers, and teams the keys of plain objects.
const FACES = [null, null, "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "A+"];
const [TWO, ACE, PAST_ACE] = [2, 14, 15];
const WIDEST_LEAD = 13;
const LAST = 4;
const CLIMBS = { 2: 3, 3: 2, 4: 1 };

function forEach(teams, value) {
  return Object.assign({}, ...teams.map((team) => ({ [team]: value(team) })));
}

// `event` is what the last hand meant for the team at whose level it was played, `tried`.
function climb(teams, start, hands, rules) {
  const levels = forEach(teams, (team) => (start[team] ? FACES.indexOf(start[team]) : TWO));
  const failures = forEach(teams, () => 0);
  let [owner, tried, event] = [null, null, null];
  for (const { winner, partner } of hands) {
    [tried, event] = [owner !== null && levels[owner] === ACE ? owner : null, null];
    levels[winner] = Math.min(levels[winner] + CLIMBS[partner], ACE);
    if (tried === winner && partner !== LAST) {
      [levels[tried], event] = [PAST_ACE, "passed"];
    } else if (tried !== null && (tried === winner || rules.lost_ace_hand_counts)) {
      [failures[tried], event] = [failures[tried] + 1, "failed"];
      if (failures[tried] === rules.ace_attempts) [levels[tried], failures[tried], event] = [TWO, 0, "back"];
    }
    owner = winner;
  }
  return { levels, failures, owner, tried, event };
}

function outcome(own, other, rules) {
  const passed = rules.passing_ace_wins && (own === PAST_ACE || other === PAST_ACE);
  if (Math.abs(own - other) <= rules.draw_margin && !passed) return "draw";
  return own > other ? "win" : "loss";
}

// The sides of a finished table. `undecided` if it would be drawn and may not be, whether or not `decider` is given.
function judge(teams, reached, { offender, decider }, rules) {
  const levels = Object.assign({}, reached);
  const opponent = (team) => teams.find((other) => other !== team);
  if (offender) {
    const lead = Math.min(Math.max(rules.forfeit_win.level_difference, 1), WIDEST_LEAD);
    levels[offender] = Math.min(levels[offender], PAST_ACE - lead);
    levels[opponent(offender)] = Math.max(levels[opponent(offender)], levels[offender] + lead);
  }
  const byLevels = (team) => outcome(levels[team], levels[opponent(team)], rules);
  const undecided = !offender && !rules.draws && byLevels(teams[0]) === "draw";
  const winner = offender ? opponent(offender) : undecided && decider;
  const outcomeOf = (team) => (winner ? (team === winner ? "win" : "loss") : byLevels(team));
  const sides = forEach(teams, (team) => ({ mark: FACES[levels[team]], outcome: outcomeOf(team) }));
  return { sides, undecided, lead: Math.abs(levels[teams[0]] - levels[teams[1]]) };
}
