// Leads from the meet's code straight to the reader's own page, with what me.js remembers for each event.
// Written for the older browsers inside WeChat: no modules, no `?.`.
(() => {
  const keyOf = (front) => `touyou:me:${front}`;

  function recall(front) {
    try {
      const me = JSON.parse(localStorage.getItem(keyOf(front)));
      return me && me.page.startsWith(front) ? me : null;
    } catch (unreadable) {
      return null;
    }
  }

  const remembered = () => [...document.querySelectorAll("[data-running]")].map((link) => recall(link.pathname)).filter(Boolean);

  document.addEventListener("click", ({ target }) => {
    const claim = target.closest("[data-claims]");
    // Whoever is remembered already is only looking up a friend.
    if (!claim || remembered().length) return;
    localStorage.setItem(keyOf(claim.dataset.front), JSON.stringify({ id: claim.dataset.claims, page: claim.pathname }));
  });

  const [visit] = performance.getEntriesByType("navigation");
  const scanned = (!visit || visit.type === "navigate") && !/[?&]q=/.test(location.search) && !document.referrer.startsWith(`${location.origin}/`);
  const [me, another] = remembered();
  if (scanned && me && !another) {
    fetch(me.page, { method: "HEAD" }).then(({ ok }) => ok && location.replace(me.page), () => {});
  }
})();
