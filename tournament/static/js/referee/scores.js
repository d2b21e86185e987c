// The arithmetic of any game that is played for scores. Teams are numbers, and the keys of plain objects.

export const byTeam = (teams, value) => Object.assign({}, ...teams.map((team) => ({ [team]: value(team) })));
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
export const signed = (score) => (score > 0 ? `+${score}` : String(score).replace("-", "−"));
export const addUp = (teams, hands) => byTeam(teams, (team) => sum(hands.map((scores) => scores[team])));

// The top score is a win alone and a draw if shared. `undecided` if that draw may not be, even once `decider` is given.
export function judge(teams, scores, { offender, decider }, rules) {
  const best = Math.max(...teams.map((team) => scores[team]));
  const top = teams.filter((team) => (offender ? team !== offender : scores[team] === best));
  const undecided = top.length > 1 && rules.draws === false;
  const winners = undecided && decider ? [decider] : top;
  const outcome = (team) => (!winners.includes(team) ? "loss" : winners.length > 1 ? "draw" : "win");
  return { sides: byTeam(teams, (team) => ({ mark: scores[team], outcome: outcome(team) })), undecided };
}
