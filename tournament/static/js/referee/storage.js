// What the phone keeps for one private link. Each value has a key of its own, so two tabs never overwrite each other.
const PREFIX = `touyou:${location.pathname}:`;
// Holds what localStorage would not take: it may be switched off or full.
const memory = new Map();

export const isFragile = () => memory.size > 0;

export function write(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    memory.delete(name);
  } catch (_error) {
    memory.set(name, value);
  }
}

export function read(name) {
  return memory.has(name) ? memory.get(name) : attempt(() => JSON.parse(localStorage.getItem(PREFIX + name)), null);
}

export function remove(name) {
  memory.delete(name);
  attempt(() => localStorage.removeItem(PREFIX + name));
}

export function readAll(start) {
  const stored = attempt(() => Object.keys(localStorage), []).filter((key) => key.startsWith(PREFIX));
  const names = new Set([...stored.map((key) => key.slice(PREFIX.length)), ...memory.keys()]);
  return [...names].filter((name) => name.startsWith(start)).map(read).filter(Boolean);
}

function attempt(step, otherwise) {
  try {
    return step();
  } catch (_error) {
    return otherwise;
  }
}
