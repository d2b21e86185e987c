// The arithmetic of any game that is played for scores or levels. Teams are numbers, and the keys of plain objects.

export const byTeam = (teams, value) => Object.assign({}, ...teams.map((team) => ({ [team]: value(team) })));
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
export const signed = (score) => (score > 0 ? `+${score}` : String(score).replace("-", "−"));
export const addUp = (teams, hands) => byTeam(teams, (team) => sum(hands.map((scores) => scores[team])));

// The top score is a win alone and a draw if shared. `undecided` if that draw may not be, even once `decider` is given.
// `tooClose` is whether two sides would draw, and `lead` is the winner's.
export function judge(teams, scores, { offender, decider }, rules, tooClose) {
  const best = Math.max(...teams.map((team) => scores[team]));
  const close = tooClose === undefined ? best - Math.min(...Object.values(scores)) <= rules.draw_margin : tooClose;
  const drawn = close && (rules.draws || rules.equal_levels === "extra_hand");
  const top = teams.filter((team) => (offender ? team !== offender : drawn || scores[team] === best));
  const undecided = top.length > 1 && rules.draws === false;
  const decided = (team) => undecided && team === decider && { decided_by: rules.equal_levels };
  const winners = undecided && decider ? [decider] : top;
  const outcome = (team) => (!winners.includes(team) ? "loss" : winners.length > 1 ? "draw" : "win");
  const sides = byTeam(teams, (team) => Object.assign({ mark: scores[team], outcome: outcome(team) }, decided(team)));
  const ahead = scores[winners[0]] - scores[teams.find((team) => team !== winners[0])];
  return { sides, undecided, lead: Math.max(ahead, offender ? rules.tables.least_ruled_lead : 0) };
}

// As `judge` does for scores, with the `gap` between the two levels. A level is its place in `faces`.
export function judgeLevels(teams, marks, rulings, rules) {
  const { faces, ruled, too_close: tooClose } = rules.tables;
  const levels = byTeam(teams, (team) => faces.indexOf(marks[team]));
  const [one, other] = rulings.offender === teams[1] ? [teams[1], teams[0]] : teams;
  if (rulings.offender) [levels[one], levels[other]] = ruled[levels[one]][levels[other]];
  const verdict = judge(teams, levels, rulings, rules, Boolean(tooClose[levels[one]][levels[other]]));
  for (const team of teams) verdict.sides[team].mark = faces[levels[team]];
  return Object.assign(verdict, { gap: Math.abs(levels[one] - levels[other]) });
}

// The winner's and the loser's points, where they go by the lead.
export const pointsAt = (lead, { margin_points: rows }) => rows && rows[Math.min(lead, rows.length - 1)];

// Who of two sides takes a table that ends level, if its hands tell. `course` has their marks at the start and after each hand.
export function shownByHands(teams, course, lastWinner, rules) {
  if (rules.equal_levels === "last_hand") return lastWinner;
  if (rules.equal_levels !== "first_there") return undefined;
  const there = course.map((marks) => teams.filter((team) => marks[team] === course[course.length - 1][team]));
  return (there.reverse().find((some) => some.length < teams.length) || [])[0];
}

export const leader = (teams, scores) => teams.find((team) => teams.every((other) => other === team || scores[team] > scores[other]));
