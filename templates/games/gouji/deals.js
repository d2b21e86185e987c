// scoring/games/gouji/deals.py again, for a phone that cannot ask the server. A browser test holds the two to each other.
// A deal is as the server spells it, with every place in `order`. A player is [team, number in the team or null].
const isSweep = ({ order }) => order.slice(0, order.length / 2).every((team) => team === order[0]);
const placesOf = ({ order, players }) => order.map((team, place) => [team, players ? players[place] : null]);
const same = (one, other) => one[0] === other[0] && one[1] === other[1];
const markedPlayer = (mark) => [mark.team, mark.player];
const rebelsOf = (marks) => marks.filter((mark) => mark.kind === "revolution").map(markedPlayer);

function scoresOf(deal, rules) {
  const scores = {};
  deal.order.forEach((team, place) => {
    if (rules.first_out) scores[team] = Number(team !== deal.order[deal.order.length - 1]);
    else if (rules.sweep_score && isSweep(deal)) scores[team] = team === deal.order[0] ? rules.sweep_score : -rules.sweep_score;
    else scores[team] = (scores[team] || 0) + rules.place_points[place];
  });
  for (const { kind, team } of deal.marks || []) scores[team] += rules.mark_points[kind] || 0;
  return scores;
}

// Each is [cause, payer, receiver].
function tributeAfter(deal) {
  const [places, marks] = [placesOf(deal), deal.marks || []];
  const rebels = rebelsOf(marks);
  const opponents = (team) => deal.order.find((other) => other !== team);
  const byPlace = ["last", "second_last"].map((cause, index) => [cause, places[places.length - 1 - index], places[index]]);
  const byMark = marks.filter((mark) => mark.rival && !rebels.some((rebel) => same(rebel, markedPlayer(mark))));
  return [
    ...byPlace.slice(rebels.length).filter(([, payer, receiver]) => payer[0] !== receiver[0]),
    ...byMark.map((mark) => [mark.kind, markedPlayer(mark), [opponents(mark.team), mark.rival]]),
  ];
}

// The deal that these taps make, or null while players of both teams are still in.
function dealOf(everybody, out, marks) {
  const rebels = rebelsOf(marks).reverse();
  const left = everybody.filter((player) => ![...out, ...rebels].some((other) => same(player, other)));
  if (left.some(([team]) => team !== left[0][0])) return null;
  const places = [...out, ...left.map(([team, number]) => [team, left.length > 1 ? null : number]), ...rebels];
  return { order: places.map(([team]) => team), players: places.map(([, number]) => number), marks };
}
