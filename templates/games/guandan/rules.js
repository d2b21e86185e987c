// scoring/games/guandan/ladder.py again, for a phone that cannot ask the server; the rest it looks up in `rules.tables`.
// A browser test holds the two to each other. A level is its place in `faces`, which ends with the target and passing it.
const LAST = 4;

// `event` is what the last hand meant for the team at whose level it was played, `tried`.
function climb(teams, start, hands, rules) {
  const { faces, climbs } = rules.tables;
  const target = faces.length - 2;
  const levels = byTeam(teams, (team) => (start[team] ? faces.indexOf(start[team]) : 0));
  const failures = byTeam(teams, () => 0);
  let [owner, tried, event] = [null, null, null];
  for (const { winner, partner } of hands) {
    [tried, event] = [owner !== null && levels[owner] === target ? owner : null, null];
    levels[winner] = Math.min(levels[winner] + climbs[partner], target);
    if (tried === winner && partner !== LAST) {
      [levels[tried], event] = [target + 1, "passed"];
    } else if (tried !== null && (tried === winner || rules.lost_ace_hand_counts)) {
      [failures[tried], event] = [failures[tried] + 1, "failed"];
      if (failures[tried] === rules.ace_attempts) [levels[tried], failures[tried], event] = [0, 0, "back"];
    }
    owner = winner;
  }
  return { marks: byTeam(teams, (team) => faces[levels[team]]), failures, owner, tried, event };
}

// What a hand scores where every hand is played at 2.
const scoresOf = (teams, { winner, partner }, rules) => byTeam(teams, (team) => (team === winner ? rules.tables.climbs[partner] : 0));
