// scoring/games/dushi/table.py again, for a phone that cannot ask the server. A browser test holds the two to each other.
const PLACE_SCORES = [4, 2, 0, -6];
const DEFENDER_PAYS = { big: 8, small: 6, failed: -8 };

function scoresOf({ order, solo, outcome, second, forced }, teams) {
  if (order) return Object.assign({}, ...order.map((team, place) => ({ [team]: PLACE_SCORES[place] })));
  const stake = DEFENDER_PAYS[outcome] / (forced && outcome === "failed" ? 2 : 1);
  const payers = teams.filter((team) => team !== solo && team !== second);
  const score = (team) => (team === solo ? stake * payers.length : team === second ? 0 : -stake);
  return Object.assign({}, ...teams.map((team) => ({ [team]: score(team) })));
}
