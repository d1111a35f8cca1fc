// State that outlasts a reload. It stays in this browser, apart for each user.
import { useCallback, useEffect, useState } from "preact/hooks";

// Raise the number when a stored value changes its shape.
const FORMAT = "lyceum.1";
export const STORAGE_FULL = "lyceum-storage-full";
let prefix = "";

export function storeFor(user: string) {
  prefix = `${FORMAT}/${user}/`;
}

// Messages hold 64-bit numbers, which JSON lacks.
const replace = (_: string, value: unknown) =>
  typeof value === "bigint" ? { $bigint: String(value) } : value;
const revive = (_: string, value: { $bigint?: unknown } | null) =>
  typeof value?.$bigint === "string" ? BigInt(value.$bigint) : value;

export function load<T>(key: string): T | undefined {
  const text = localStorage.getItem(prefix + key);
  return text === null ? undefined : JSON.parse(text, revive);
}

/** Returns whether there was room. If not, no older value is left in its place. */
export function save(key: string, value: unknown, mostCharacters = Infinity) {
  localStorage.removeItem(prefix + key);
  if (value === undefined) return true;
  const text = JSON.stringify(value, replace);
  if (text.length > mostCharacters) return false;
  try {
    localStorage.setItem(prefix + key, text);
    return true;
  } catch {
    return false;
  }
}

export function forgetAll() {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(prefix)) localStorage.removeItem(key);
  }
}

/** A page's inputs, and a function that changes some of them. Other tabs share them. */
export function useStored<T extends object>(key: string, initial: T) {
  const [value, setValue] = useState(() => ({ ...initial, ...load<T>(key) }));
  const update = useCallback(
    (change: Partial<T>) =>
      setValue((old) => {
        const next = { ...old, ...change };
        if (!save(key, { ...next, ...load<T>(key), ...change }))
          dispatchEvent(new Event(STORAGE_FULL));
        return next;
      }),
    [key],
  );
  useEffect(() => {
    const catchUp = () =>
      setValue((old) => {
        const next = { ...old, ...load<T>(key) };
        return JSON.stringify(next, replace) === JSON.stringify(old, replace) ? old : next;
      });
    addEventListener("focus", catchUp);
    return () => removeEventListener("focus", catchUp);
  }, [key]);
  return [value, update] as const;
}
