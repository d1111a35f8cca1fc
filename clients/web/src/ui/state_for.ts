import { useState } from "preact/hooks";

/** State that belongs to `owner`, such as a place in a trace. For a new owner it is `start` again. */
export function useStateFor<T>(owner: unknown, start: T) {
  const [held, hold] = useState<{ owner: unknown; value: T }>();
  const value = held && held.owner === owner ? held.value : start;
  return [value, (to: T) => hold({ owner, value: to })] as const;
}
