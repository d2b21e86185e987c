// The entries made on this phone: {key, made, table, result, reason, follows, receipt}.
// One is unsent until it has a receipt, and a receipt only ever comes from the server.
import * as storage from "./storage.js";

const SAVED_KEPT = 3;
const READ_OUT_AFTER_MS = 60000;
// The keys of entries that were answered before the list of tables was fetched, so that the list is the later word.
let listed = new Set();

export const entries = () => storage.readAll("entry:").sort((one, other) => one.made - other.made);
export const entry = (key) => storage.read(`entry:${key}`);
export const forget = (key) => storage.remove(`entry:${key}`);
export const unsent = () => entries().filter((one) => !one.receipt);
export const isOverdue = () => unsent().some((one) => Date.now() - one.made >= READ_OUT_AFTER_MS);
export const answered = () => entries().filter((one) => one.receipt);
// Those of which there may be news. A saved result can yet be voided or changed.
export const followed = () => current().filter(({ receipt }) => receipt && (!receipt.settled || receipt.fate === "saved"));
export const latestFor = (table) => entries().filter((one) => one.table.id === table.id).pop();

// The entries worth showing: a sheet that a later one builds on is part of that one.
export function current() {
  const all = entries();
  const builtOn = new Set(all.map((one) => one.follows));
  const overtaken = (one) => all.some((later) => later.table.id === one.table.id && later.made > one.made);
  return all.filter((one) => !builtOn.has(one.key) && !(one.receipt && one.receipt.settled && overtaken(one)));
}

// `basis` is what the author saw: the table's revision, and the key of their own entry on top of it, if any.
export function add(table, basis, result, reason = "") {
  const { id, round, number, teams } = table;
  const added = {
    key: newKey(),
    // Later than all the others even if the phone's clock is set back.
    made: Math.max(Date.now(), ...entries().map((one) => one.made + 1)),
    table: { id, round, number, teams, revision: revisionOf(basis) },
    follows: basis.follows,
    result,
    reason,
  };
  storage.write(`entry:${added.key}`, added);
  return { revision: added.table.revision, follows: added.key };
}

export function revisionOf(basis) {
  const previous = entry(basis.follows);
  return (previous && previous.receipt && previous.receipt.revision) || basis.revision;
}

// Where the next entry for a table starts: from this phone's own, for as long as the server's list lags behind it.
export function standing(table) {
  const own = latestFor(table);
  const justSaved = own && own.receipt && own.receipt.revision > table.revision && !listed.has(own.key);
  const ahead = own && own.result && (!own.receipt || !own.receipt.settled || justSaved);
  if (!ahead) return { result: table.result, revision: table.revision, follows: "" };
  return { result: own.result, revision: own.table.revision, follows: own.key };
}

// Hands that are sent only once they are confirmed, with the basis that they were begun on: {sheet, revision, follows}.
export const draftFor = (table) => storage.read(`draft:${table.id}`);
export const dropDraft = (table) => storage.remove(`draft:${table.id}`);
export const keepDraft = (table, basis, sheet) =>
  storage.write(`draft:${table.id}`, { sheet, revision: revisionOf(basis), follows: basis.follows });

export function markListed(some) {
  listed = new Set(some.map((one) => one.key));
}

export function receive(receipt) {
  const own = entry(receipt.key);
  if (!own || JSON.stringify(own.receipt) === JSON.stringify(receipt)) return;
  storage.write(`entry:${receipt.key}`, Object.assign(own, { receipt }));

  const shown = current();
  const done = shown.filter((one) => one.receipt && ["saved", "replaced"].includes(one.receipt.fate));
  const spent = answered().filter((one) => !shown.some(({ key }) => key === one.key));
  [...spent, ...done.slice(0, -SAVED_KEPT)].forEach((one) => forget(one.key));
}

// crypto.randomUUID is not there on plain HTTP.
function newKey() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36).padStart(7, "0")).join("");
}
