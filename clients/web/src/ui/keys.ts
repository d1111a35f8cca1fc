import { useLayoutEffect } from "preact/hooks";

/** Shortcuts for a whole page, by `KeyboardEvent.key`, with letters in lower case. */
export function useKeys(actions: Record<string, () => void>) {
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent) => {
      const action = actions[event.key] ?? actions[event.key.toLowerCase()];
      const isBrowsers = event.altKey || event.ctrlKey || event.metaKey;
      if (!action || isBrowsers || event.target instanceof HTMLSelectElement) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  });
}
