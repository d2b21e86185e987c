// The first screen: what became of this phone's entries, and the tables to enter.
import { inWords, isRefused, matchup, nameOf, sameOutcome, statusLine, statusOf, titleOf } from "./cards.js";
import { announceMove, byId, copy, fill, say, tell } from "./dom.js";
import * as outbox from "./outbox.js";
import { known, sync } from "./server.js";

const OWN_TEAM = Number(byId("phone").dataset.team);
const MOST_LISTED = 40;
const SEARCH_FROM = 9;
const CLAIMED = ["waiting", "disputed"];
let drawn = "";
let claimsDrawn = "[]";

// The disputed table shows it, for as long as it matters.
const isHeardObjection = (entry) => entry.receipt && entry.receipt.fate === "objected";
// It says nothing about the result that its table has now.
const isSpent = (entry) => entry.receipt && ["saved", "replaced", "outdated"].includes(entry.receipt.fate);
const isBeingChanged = (table) => !OWN_TEAM && Boolean(outbox.draftFor(table));

export function showOverview() {
  const entries = outbox.current().filter((entry) => !isHeardObjection(entry)).reverse();
  const wanted = byId("find").value.normalize("NFKC").trim();
  const overdue = outbox.isOverdue();
  // Redrawing what has not changed would swallow a tap.
  const drafts = (known.tables || []).filter(isBeingChanged).map((table) => table.id);
  const { tables, bye, rules, closed, reporting, claims, disputed } = known;
  const state = JSON.stringify([entries, wanted, overdue, drafts, tables, bye, rules, closed, reporting, claims, disputed]);
  if (state === drawn) return;
  drawn = state;

  const isSaved = (entry) => statusOf(entry) === "saved";
  const attention = entries.filter((entry) => !isSaved(entry) && statusOf(entry) !== "replaced");
  const justSaved = entries.slice(0, 1).filter(isSaved);
  // Older entries go below the tables, or a few would fill the screen. One that is with the desk keeps a line above.
  const comesFirst = (entry) => OWN_TEAM || entry === entries[0] || statusOf(entry) === "lost" || (overdue && !entry.receipt);
  const older = attention.filter((entry) => !comesFirst(entry));
  const lines = [...older.filter((entry) => entry.receipt), ...justSaved].map(statusLine);
  fill(byId("entries"), [...lines, ...attention.filter(comesFirst).map(entryCard)]);
  fill(byId("older-entries"), older.map(entryCard));
  showTables(known.tables || [], wanted);

  // Nobody may confirm a version that came a moment before the finger did.
  const theirs = JSON.stringify(claims.filter((claim) => claim.team !== OWN_TEAM));
  if (theirs !== claimsDrawn) announceMove(byId("out"));
  claimsDrawn = theirs;
}

function entryCard(entry) {
  const card = copy("entry");
  const stored = entry.receipt && entry.receipt.stored;
  fill(card.parts.content, [statusLine(entry), ...(entry.result ? [matchup(entry.table, entry.result)] : [])]);
  card.parts.other.hidden = !stored;
  fill(card.parts.stored, stored ? [matchup(entry.table, stored)] : []);
  card.parts.objection.hidden = Boolean(entry.result);
  card.parts.forget.hidden = !entry.receipt || !entry.receipt.settled;
  card.parts[isRefused(entry) ? "noted" : "only"].remove();
  card.parts.forget.onsubmit = (event) => {
    event.preventDefault();
    outbox.forget(entry.key);
    showOverview();
  };
  return card;
}

function showTables(tables, wanted) {
  const lines = tables.map((table) => ({ table, result: (OWN_TEAM ? table : outbox.standing(table)).result }));
  const isOut = ({ table, result }) => !result || !result.finished || isBeingChanged(table);
  const found = lines.filter(({ table }) => String(table.number).startsWith(wanted));
  const out = found.filter(isOut);
  const done = found.filter((line) => !isOut(line));
  const lastRound = Math.max(...tables.map((table) => table.round));
  const cards = (some) => some.slice(0, MOST_LISTED).map((line) => tableCard(line, line.table.round < lastRound));

  byId("tables").hidden = !known.tables || Boolean(known.closed);
  byId("find").hidden = tables.length < SEARCH_FROM && !wanted && !byId("divisions");
  const counts = { round: lastRound, out: lines.filter(isOut).length };
  tell(byId("count"), tables.length && say(OWN_TEAM ? "round" : counts.out ? "still-out" : "all-in", counts));
  tell(byId("bye"), known.bye && say("bye", { round: known.bye }));
  byId("no-tables").hidden = tables.length > 0 || Boolean(known.bye);
  byId("earlier-rounds").hidden = Boolean(OWN_TEAM) || !(lastRound > 1);
  byId("no-match").hidden = !wanted || found.length > 0;
  byId("more").hidden = out.length <= MOST_LISTED;
  fill(byId("out"), cards(OWN_TEAM ? found : out));
  byId("entered").hidden = Boolean(OWN_TEAM) || !done.length;
  if (wanted && !out.length) byId("entered").open = true;
  fill(byId("done"), OWN_TEAM ? [] : cards(done));
}

function tableCard({ table, result }, earlier) {
  const card = copy(OWN_TEAM ? "own-table" : "table");
  const own = outbox.latestFor(table);
  card.parts.content.appendChild(matchup(table, result));
  tell(card.parts.round, earlier && titleOf(table));
  if (!OWN_TEAM) {
    tell(card.parts.name, table.name);
    card.parts.disputed.hidden = !known.disputed.includes(table.id);
    tell(card.parts.status, isBeingChanged(table) ? say("unconfirmed") : own && !isSpent(own) && say(statusOf(own)));
    return Object.assign(card, { href: `#${table.id}` });
  }
  const claims = known.claims.filter((claim) => known.reporting && claim.table === table.id);
  const finished = Boolean(result && result.finished);
  const reported = claims.some((claim) => claim.team === OWN_TEAM) || (own && own.result && !own.receipt);
  // The entry above the table already shows the team's own version, unless a team-mate's phone sent it.
  // One held for the desk stands for no claim, as the team has still to answer the others'.
  const above = own && own.result && (!own.receipt || CLAIMED.includes(own.receipt.fate)) ? [own] : [];
  const versions = [...above, ...claims.filter((claim) => claim.result)];
  // At a table of three or four several may report the same, and the first stands for the rest.
  const isFirst = (claim) => versions.find((other) => sameOutcome(table, other.result, claim.result)) === claim;
  const shown = own && !own.receipt ? [] : claims.filter((claim) => claim.result && isFirst(claim));
  fill(card.parts.claims, shown.map((claim) => claimCard(table, claim, reported)));
  card.parts.content.hidden = !finished && versions.length > 0;
  const waiting = claims.filter((claim) => claim.fate === "waiting").map((claim) => claim.team);
  const awaited = table.teams.filter((team) => !claims.some((claim) => claim.result && claim.team === team.number));
  tell(card.parts.awaited, waiting.includes(OWN_TEAM) && say("awaited", { teams: awaited.map(nameOf).join(say("and")) }));
  card.parts.counts.hidden = !finished;
  Object.assign(card.parts.enter, { href: `#${table.id}`, hidden: finished || !known.reporting });
  card.parts.notReporting.hidden = finished || known.reporting;
  card.parts.enter.textContent = say(reported ? "enter-again" : "enter");
  card.parts.enter.classList.add(waiting.length || reported ? "btn-outline-primary" : "btn-primary");
  return card;
}

function claimCard(table, claim, reported) {
  const card = copy("claim");
  const answer = (result) => () => {
    outbox.add(table, { revision: table.revision, follows: "" }, result);
    sync();
  };
  const disputed = claim.fate === "disputed";
  card.parts.disputed.hidden = !disputed;
  card.parts.who.textContent = say(disputed ? "claim-disputed" : "claim", { team: claim.team });
  card.parts.content.appendChild(matchup(table, claim.result));
  card.parts.words.textContent = inWords(table, claim.result);
  card.parts.answers.hidden = claim.team === OWN_TEAM || (reported && claim.fate === "waiting");
  Object.assign(card.parts.agree, { onclick: answer(claim.result), hidden: disputed });
  Object.assign(card.parts.object, { onclick: answer(null), hidden: disputed });
  Object.assign(card.parts.concede, { onclick: answer(claim.result), hidden: !disputed });
  return card;
}
