// scoring/games/kawuxing/patterns.py and payments.py again, for a phone that cannot ask the server.
// A browser test holds the two to each other. A hand is as on a sheet, where any part may be left out.
const FACTORS = {
  pengpenghu: 2, ming_siguiyi: 2, kawuxing: 2, gangshangkaihua: 2, gangshangpao: 2, qiangganghu: 2, haidilao: 2,
  an_siguiyi: 4, qidui: 4, xiaosanyuan: 4, qingyise: 4, shouzhuayi: 4, long_qidui: 8, dasanyuan: 8, shuanglong_qidui: 16,
};
const REVEALED_FACTOR = 2;
const SEVEN_PAIRS = ["qidui", "long_qidui", "shuanglong_qidui"];
const THREE_DRAGONS = ["xiaosanyuan", "dasanyuan"];
const SELF_DRAWN_ONLY = ["gangshangkaihua", "haidilao"];
const DISCARD_ONLY = ["gangshangpao", "qiangganghu"];
const NEVER_TOGETHER = [
  [SEVEN_PAIRS, ["pengpenghu", "shouzhuayi", "ming_siguiyi", "gangshangkaihua", ...THREE_DRAGONS]],
  [["qingyise"], THREE_DRAGONS],
  [["xiaosanyuan"], ["dasanyuan"]],
  [["kawuxing"], ["pengpenghu", "shouzhuayi"]],
  [["gangshangpao"], ["qiangganghu"]],
];
const DROPS = {
  qidui: ["kawuxing"],
  long_qidui: ["kawuxing", "an_siguiyi", "qidui"],
  shuanglong_qidui: ["kawuxing", "an_siguiyi", "qidui", "long_qidui"],
  shouzhuayi: ["pengpenghu"],
  an_siguiyi: ["ming_siguiyi"],
};
const KONG_WORTH = { concealed: 2, added: 1, direct: 2 };
const MOST_KONGS = 12;

// Why no hand has these patterns, or null if one can.
function impossible(patterns, selfDrawn) {
  const among = (some) => some.find((pattern) => patterns.includes(pattern));
  const clash = NEVER_TOGETHER.map((sides) => sides.map(among)).find(([one, other]) => one && other);
  if (clash) return { why: "never-together", one: clash[0], other: clash[1] };
  const one = among(selfDrawn ? DISCARD_ONLY : SELF_DRAWN_ONLY);
  return one ? { why: selfDrawn ? "not-self-drawn" : "not-on-discard", one } : null;
}

function shareFor(named, revealed, rules) {
  const isDropped = (pattern) => named.some((other) => (DROPS[other] || []).includes(pattern));
  const patterns = Object.keys(FACTORS).filter((pattern) => named.includes(pattern) && !isDropped(pattern));
  const multiplier = patterns.reduce((product, pattern) => product * FACTORS[pattern], revealed ? REVEALED_FACTOR : 1);
  const cap = rules.cap && Math.max(rules.cap, named.includes("shuanglong_qidui") ? rules.cap_double_dragon : 0);
  return { patterns, dropped: named.filter(isDropped), revealed, multiplier, amount: Math.min(multiplier, cap || multiplier) };
}

// Each of `payers` pays `amount`. `why` names the cause, and the `share` or the `kong` tells the rest.
function paymentsFor({ winners = [], discarder, revealed = [], kongs = [] }, teams, rules) {
  const pay = (payee, payer, amount, cause) =>
    Object.assign({ payers: payer ? [payer] : teams.filter((team) => team !== payee), payee, amount }, cause);
  const wins = winners.map(({ team, patterns }) => {
    const share = shareFor(patterns, revealed.includes(team), rules);
    const twice = discarder && share.revealed;
    const why = twice ? "two-shares" : discarder ? "on-discard" : "self-drawn";
    return pay(team, discarder, share.amount * (twice ? 2 : 1), { why, share });
  });
  const owed = winners.length || !revealed.length ? [] : teams.filter((team) => team !== revealed[0]);
  return [
    ...wins,
    ...owed.map((team) => pay(team, revealed[0], 1, { why: "first-to-reveal" })),
    ...kongs.map((kong) => pay(kong.team, kong.from, KONG_WORTH[kong.kind] * 2 ** (kong.chain - 1), { kong })),
  ];
}

function netScores(payments, teams) {
  const scores = Object.assign({}, ...teams.map((team) => ({ [team]: 0 })));
  for (const { payers, payee, amount } of payments) {
    payers.forEach((payer) => (scores[payer] -= amount));
    scores[payee] += amount * payers.length;
  }
  return scores;
}

// Null until somebody has won.
function nextDealer(hands) {
  const last = hands.filter(({ winners = [] }) => winners.length).pop();
  return !last ? null : last.winners.length > 1 ? last.discarder : last.winners[0].team;
}
