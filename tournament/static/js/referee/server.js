// Sends the outbox and asks for news, again and again. navigator.onLine says nothing about a laptop, so it just tries.
import { byId } from "./dom.js";
import * as outbox from "./outbox.js";

const ADDRESS = byId("phone").dataset.address;
const PAUSE_MS = 3000;
const PATIENCE_MS = 8000;
const MOST_FOLLOWED = 100;

// `closed` says why nothing can be entered, and `tables` is null until the server has answered once.
export const known = { reachable: true, closed: "", version: "", tables: null, rules: {}, claims: [], disputed: [] };

let etag = "";
let onNews = null;
let timer = null;
let busy = false;
let wantedAgain = false;

export function keepInTouch(listener) {
  onNews = listener;
  // A phone stops its timers while it sleeps.
  document.addEventListener("visibilitychange", () => document.hidden || sync());
  window.addEventListener("online", sync);
  window.addEventListener("storage", onNews);
  sync();
}

export async function sync() {
  onNews();
  wantedAgain = busy;
  if (busy) return;
  busy = true;
  clearTimeout(timer);
  try {
    await sendAll();
    await askForNews();
    known.reachable = true;
  } catch (_error) {
    known.reachable = false;
  }
  busy = false;
  if (wantedAgain) return sync();
  timer = setTimeout(sync, PAUSE_MS * (1 + Math.random() / 2));
  onNews();
}

// In the order they were made, as each may build on the one before. The server knows a key that comes twice.
async function sendAll() {
  const stuck = new Set();
  for (const { key, table, result, reason, follows } of outbox.unsent()) {
    if (stuck.has(table.id)) continue;
    const seen = Object.assign({}, table, { teams: table.teams.map((team) => team.number) });
    const body = { key, table: seen, sheet: result && result.sheet, reason, follows };
    const { status, answer } = await request("POST", "", body);
    if (status === 200 && answer.key === key) outbox.receive(answer);
    else if (isRefusal(status, answer)) outbox.receive(refusal(key, status, answer));
    else stuck.add(table.id);
    known.diskFull = status === 507;
    onNews();
  }
}

async function askForNews() {
  const answered = outbox.answered();
  const followed = outbox.followed().slice(-MOST_FOLLOWED).map((entry) => entry.key);
  const { status, answer, tag } = await request("GET", followed.length ? `?unsettled=${followed.join()}` : "");
  if (status === 304) return outbox.markListed(answered);
  etag = "";
  if (isRefusal(status, answer)) {
    (answer.receipts || []).forEach(outbox.receive);
    Object.assign(known, { closed: answer.detail, version: "", tables: [], claims: [] });
    return;
  }
  if (!answer.version) throw new Error("Something else answered at the server's address.");
  answer.receipts.forEach(outbox.receive);
  outbox.markListed(answered);
  Object.assign(known, answer);
  etag = tag || "";
}

// A Wi-Fi's login page or a proxy may answer too, and only the server's own word ends the trying.
const isRefusal = (status, answer) => [400, 403, 404, 409].includes(status) && "field" in answer;

// Only bad input can be mended: no change to the entry gets it past a revoked card.
const refusal = (key, status, { detail }) => ({ key, fate: "refused", settled: true, detail, mendable: status === 400 });

// XMLHttpRequest, as an old browser cannot abort a fetch that hangs.
function request(method, query, body) {
  return new Promise((resolve, reject) => {
    const call = new XMLHttpRequest();
    call.open(method, ADDRESS + query);
    call.setRequestHeader("Content-Type", "application/json");
    if (!body && etag) call.setRequestHeader("If-None-Match", etag);
    call.responseType = "json";
    call.timeout = PATIENCE_MS;
    call.onload = () => resolve({ status: call.status, answer: Object(call.response), tag: call.getResponseHeader("ETag") });
    call.onerror = call.ontimeout = call.onabort = reject;
    call.send(body ? JSON.stringify(body) : null);
  });
}
