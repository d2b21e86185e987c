// The page behind a referee's or a team's private link. Nothing in this folder knows a game.
import { byId, say, tell } from "./dom.js";
import * as outbox from "./outbox.js";
import { showOverview } from "./overview.js";
import { keepInTouch, known } from "./server.js";
import { isFragile } from "./storage.js";
import { openTable } from "./table.js";

// The open table is named in the address's fragment, so that the phone's Back key leaves the table and not the page.
let open = null;
let cameFromOverview = false;
let noticesShown = null;

function leave() {
  if (cameFromOverview) return history.back();
  history.replaceState(null, "", location.pathname + location.search);
  return show();
}

function show() {
  const id = Number(location.hash.slice(1));
  if (!open || open.id !== id) {
    const table = window.touyouPad && !known.closed && known.reporting && (known.tables || []).find((one) => one.id === id);
    if (open) window.scrollTo(0, 0);
    open = table ? { id, refresh: openTable(table, leave) } : null;
  }
  document.body.classList.toggle("at-table", Boolean(open));
  byId("overview").hidden = Boolean(open);
  byId("one-table").hidden = !open;
  if (open) open.refresh();
  else showOverview();
  showWarnings();
  showNotices();
}

// The server writes these, from the templates of the public pages, and clock.js does the counting.
function showNotices() {
  if (!known.notices || JSON.stringify(known.notices) === JSON.stringify(noticesShown)) return;
  noticesShown = known.notices;
  byId("hall-clock").innerHTML = noticesShown.clock;
  byId("announcements").innerHTML = noticesShown.announcements;
  byId("own-check-in").innerHTML = noticesShown.check_in;
  document.dispatchEvent(new Event("refreshed"));
}

function showWarnings() {
  const overdue = outbox.isOverdue();
  const tables = new Set(outbox.unsent().map((entry) => entry.table.id)).size;
  byId("loading").hidden = Boolean(known.tables || known.closed);
  byId("unreachable").hidden = known.reachable && !overdue;
  tell(byId("unreachable-line"), !byId("unreachable").hidden && say(overdue ? "overdue" : "unreachable"));
  tell(byId("unsent-count"), tables && say("unsent-count", { tables }));
  byId("read-out").hidden = !overdue;
  byId("disk-full").hidden = !(known.diskFull && tables);
  byId("fragile").hidden = !isFragile();
  tell(byId("closed"), known.closed);
  // Only a link that is refused has no version. That the event is over is no fault.
  byId("closed").classList.toggle("notice-error", !known.version);
}

known.closed = byId("closed").textContent;
byId("find").addEventListener("input", showOverview);
window.addEventListener("hashchange", () => {
  cameFromOverview = !open;
  show();
});
keepInTouch(show);
