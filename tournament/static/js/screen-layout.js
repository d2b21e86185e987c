// Fits the big screen's text to its room. No name is cut: columns widen, type shrinks a little, and the rest wraps.
const USUAL_SHARE = 0.9;
const USUAL_FIT = 0.85;
const SMALLEST_FIT_ON_ONE_LINE = 0.75;
const SMALLEST_FIT_OF_A_WORD = 0.55;
const LARGEST_FRAMED_REM = 1;
const SMALLEST_FRAMED_REM = 0.2;

const layouts = new WeakMap();

// Returns a list's pages, each an array of columns, each an array of rows.
export function pagesOf(list) {
  const room = `${list.clientWidth} ${list.clientHeight}`;
  if (layouts.get(list)?.room !== room) layouts.set(list, { room, pages: layOut(list) });
  return layouts.get(list).pages;
}

function layOut(list) {
  const items = [...list.children];
  const names = [...list.querySelectorAll(".fit")];
  for (const each of [...items, ...names]) each.removeAttribute("style");
  for (const item of items) item.hidden = false;

  const style = getComputedStyle(list);
  const wanted = (name) => Number(style.getPropertyValue(name));
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const gap = parseFloat(style.rowGap) || 0;
  const room = list.getBoundingClientRect().height + gap;
  const rows = Math.max(1, Math.min(Math.floor(room / rem / wanted("--height")), wanted("--most-rows") || Infinity));

  // Columns suit most names, so that one long name does not double the pages. With room to spare they suit all.
  list.dataset.measuring = "rows";
  const widths = items.map((item) => item.offsetWidth + parseFloat(style.columnGap)).sort((a, b) => a - b);
  const columnsOf = (width) => Math.max(1, Math.floor(list.clientWidth / Math.max(width, wanted("--width") * rem)));
  const forMost = columnsOf(widths[Math.floor(widths.length * USUAL_SHARE)] * USUAL_FIT);
  const columns = Math.min(forMost, Math.max(columnsOf(widths[widths.length - 1]), Math.ceil(items.length / rows)));
  list.style.setProperty("--columns", columns);
  list.style.setProperty("--row", `${Math.floor(room / rows - gap)}px`);

  list.dataset.measuring = "lines";
  shrinkToWidth(names, SMALLEST_FIT_ON_ONE_LINE);
  list.dataset.measuring = "words";
  shrinkToWidth(names, SMALLEST_FIT_OF_A_WORD);
  delete list.dataset.measuring;

  for (const item of items.filter((one) => one.offsetHeight > room)) {
    for (let size = 1; size > SMALLEST_FRAMED_REM && item.offsetHeight > room; size *= 0.9) item.style.fontSize = `${size}em`;
  }
  const stacks = stack(items, room, gap);
  return Array.from({ length: Math.ceil(stacks.length / columns) }, (_, page) => stacks.slice(page * columns, (page + 1) * columns));
}

// Fills one column after another, as the browser will when it wraps them.
function stack(items, room, gap) {
  const stacks = [];
  let left = 0;
  for (const item of items) {
    const height = item.getBoundingClientRect().height + gap;
    if (height > left) {
      stacks.push([]);
      left = room;
    }
    stacks[stacks.length - 1].push(item);
    left -= height;
  }
  return stacks;
}

// All are measured before any is changed, or the browser would lay the list out again for each name.
export function shrinkToWidth(texts, smallest) {
  const shares = texts.map((text) => text.clientWidth / text.scrollWidth);
  texts.forEach((text, index) => {
    const fit = Number(text.style.getPropertyValue("--fit") || 1);
    if (shares[index] < 1) text.style.setProperty("--fit", Math.max(smallest, fit * shares[index] * 0.97));
  });
}

// For what cannot be cut into pages, such as a bracket: its type shrinks until all of it shows.
export function shrinkToFrame(frame) {
  for (let size = LARGEST_FRAMED_REM; size > SMALLEST_FRAMED_REM; size *= 0.95) {
    frame.style.fontSize = `${size}rem`;
    if (frame.scrollHeight <= frame.clientHeight && frame.scrollWidth <= frame.clientWidth) return;
  }
}
