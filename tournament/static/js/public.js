// Keeps a public page up to date. Written for the older browsers inside WeChat: no modules, no `?.`.
(() => {
  const POLL_MS = 5000;
  const PATIENCE_MS = 10000;
  const served = document.getElementById("refresh").dataset;
  const warning = Object.assign(document.createElement("p"), { className: "stale" });
  warning.setAttribute("role", "alert");

  let etag = served.etag;
  let timer = null;
  let asking = false;

  const kind = (node) => [node.nodeName, node.id, node.classList && node.classList[0]].join();

  // Changes the page in place, so that focus, typed text, scrolling and open details all stay as they are.
  function patch(old, fresh) {
    if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    } else if (!old.isEqualNode(fresh)) {
      patchAttributes(old, fresh);
      patchChildren(old, fresh);
    }
  }

  function patchAttributes(old, fresh) {
    for (const { name } of Array.from(old.attributes)) {
      if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of Array.from(fresh.attributes)) {
      if (name !== "open" && old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
  }

  function patchChildren(old, fresh) {
    let next = old.firstChild;
    const dropUpTo = (kept) => {
      while (next !== kept) {
        const dropped = next;
        next = next.nextSibling;
        dropped.remove();
      }
    };
    for (const child of Array.from(fresh.childNodes)) {
      const match = counterpart(child, next);
      if (!match) {
        old.insertBefore(child, next);
        continue;
      }
      dropUpTo(match);
      patch(match, child);
      next = match.nextSibling;
    }
    dropUpTo(null);
  }

  // Whatever lies before the counterpart is dropped, so the search never passes something that is in use.
  function counterpart(child, from) {
    for (let node = from; node; node = node.nextSibling) {
      if (kind(node) === kind(child)) return node;
      if (child.nodeType !== Node.ELEMENT_NODE || node.contains(document.activeElement)) break;
    }
    return null;
  }

  // Says whether the page now shows this version.
  function show(html) {
    const fresh = new DOMParser().parseFromString(html, "text/html");
    const marker = fresh.getElementById("refresh");
    if (!marker) throw new Error("Something other than our server answered, such as a Wi-Fi's sign-in page.");
    if (marker.dataset.release !== served.release) {
      // A new release needs its own styles and script.
      if (!document.activeElement.matches("input")) location.reload();
      return false;
    }
    fresh.querySelectorAll("noscript").forEach((hint) => (hint.textContent = ""));
    document.title = fresh.title;
    document.documentElement.lang = fresh.documentElement.lang;
    for (const part of [".masthead", "#main"]) patch(document.querySelector(part), fresh.querySelector(part));
    document.dispatchEvent(new Event("refreshed"));
    return true;
  }

  // Returns what the reader should be warned of, if anything.
  async function ask(signal) {
    const response = await fetch(location.href, { headers: { "If-None-Match": etag }, cache: "no-store", signal });
    if (response.status === 304) return "";
    if (response.status === 400 || response.status === 404) return served.gone;
    if (!response.ok) return served.unreachable;
    if (show(await response.text())) etag = response.headers.get("ETag") || "";
    return "";
  }

  async function poll() {
    if (asking || document.hidden) return;
    asking = true;
    clearTimeout(timer);
    const patience = new AbortController();
    const deadline = setTimeout(() => patience.abort(), PATIENCE_MS);
    const trouble = await ask(patience.signal).catch(() => served.unreachable);
    clearTimeout(deadline);
    if (!trouble) warning.remove();
    else if (!warning.isConnected || warning.textContent !== trouble) {
      warning.textContent = trouble;
      document.body.append(warning);
    }
    asking = false;
    pollLater();
  }

  // The jitter spreads out a hall full of phones that all opened the page when the round was called.
  function pollLater() {
    timer = setTimeout(poll, POLL_MS * (0.75 + Math.random() / 2));
  }

  document.addEventListener("visibilitychange", poll);
  addEventListener("online", poll);
  addEventListener("pageshow", (event) => event.persisted && poll());
  pollLater();
})();
