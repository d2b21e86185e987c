// One card in several divisions. Each has a page and an outbox of its own, and only the open page sends.
import { byId } from "./dom.js";
import * as outbox from "./outbox.js";
import { known } from "./server.js";

const links = [...byId("divisions").querySelectorAll("a")];
const advice = byId("divisions").querySelector("p");
const find = byId("find");

function mayLeave() {
  advice.hidden = known.reachable && !outbox.unsent().length;
  return advice.hidden;
}

byId("divisions").addEventListener("click", (event) => mayLeave() || event.preventDefault());

// Another division's table number leads there on Enter. Any sooner, 10 would lead away on the way to 101.
find.addEventListener("keydown", ({ key }) => {
  const table = Number(find.value.normalize("NFKC"));
  if (key !== "Enter" || (known.tables || []).some(({ number }) => number === table)) return;
  const link = links.find(({ dataset }) => Number(dataset.first) <= table && table <= Number(dataset.last));
  if (link && mayLeave()) location.assign(`${link.pathname}?table=${table}`);
});

find.value = new URLSearchParams(location.search).get("table") || "";
