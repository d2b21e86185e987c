// Remembers whose phone this is, so that the hall's code leads straight to their table.
// The server sends everyone the same page; `data-me` on <html> tells the styles what to show this reader.
// Written for the older browsers inside WeChat: no modules, no `?.`.
(() => {
  const front = document.getElementById("me").dataset.front;
  const key = `touyou:me:${front}`;

  function recall() {
    try {
      const me = JSON.parse(localStorage.getItem(key));
      return me && me.page.startsWith(front) ? me : null;
    } catch (unreadable) {
      return null;
    }
  }

  function remember(me) {
    if (me) localStorage.setItem(key, JSON.stringify(me));
    else localStorage.removeItem(key);
    show();
  }

  function show() {
    const me = recall();
    const shown = document.querySelector("[data-team-id]");
    const onOwnPage = me && shown && me.page === location.pathname;
    // The number has gone to another team since, as when a roster is imported again.
    if (onOwnPage && me.id !== shown.dataset.teamId) return remember(null);
    document.documentElement.dataset.me = onOwnPage ? "here" : me ? "elsewhere" : "nobody";
    const tab = document.querySelector(".my-table");
    if (!tab) return;
    if (me) tab.href = me.page;
    tab.setAttribute("aria-current", onOwnPage ? "page" : "false");
    markOwnRows(me);
  }

  function markOwnRows(me) {
    for (const link of document.querySelectorAll(".matchup a.team-names, tr a.team-names")) {
      if (me && link.pathname === me.page) link.closest(".matchup, tr").dataset.mine = "";
    }
  }

  function claimThisPage(id, byKey) {
    remember({ id, page: location.pathname });
    // The button has just gone.
    if (byKey) document.querySelector(".disclaim").focus();
  }

  // As opposed to following one of our own links, reloading or going back, which must still show all the tables.
  function cameByTheHallsCode() {
    const [visit] = performance.getEntriesByType("navigation");
    const fresh = visit ? visit.type === "navigate" : performance.navigation.type === 0;
    const asked = /[?&](q|page)=/.test(location.search); // WeChat adds parameters of its own.
    return location.pathname === front && fresh && !asked && !document.referrer.startsWith(`${location.origin}/`);
  }

  async function goToOwnPage(me) {
    const { status } = await fetch(me.page, { method: "HEAD" });
    if (status === 404) remember(null);
    else if (status === 200) location.replace(me.page);
  }

  try {
    localStorage.setItem(`${key}:probe`, "");
    localStorage.removeItem(`${key}:probe`);
  } catch (refused) {
    return; // Where nothing can be stored, nothing is offered.
  }

  document.addEventListener("click", ({ target, detail }) => {
    const claim = target.closest("[data-claims]");
    if (target.closest("[data-disclaims]")) remember(null);
    else if (!claim) return;
    else if (!claim.href) claimThisPage(claim.dataset.claims, !detail);
    // Whoever is remembered already is only looking up a friend.
    else if (!recall()) remember({ id: claim.dataset.claims, page: claim.pathname });
  });
  document.addEventListener("refreshed", show);
  addEventListener("pageshow", show);
  show();
  if (recall() && cameByTheHallsCode()) goToOwnPage(recall()).catch(() => {});
})();
