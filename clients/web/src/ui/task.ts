// Work on the server as a page's state: its progress, and then its result or its error.
import type { Progress } from "@proto/common_pb";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { messageOf } from "@/api/client";
import { load, save } from "./stored";

export type Report = Pick<Progress, "phase"> & { figures: { name: string; value: number }[] };
export type Work<T> = (signal: AbortSignal, report: (progress: Report) => void) => Promise<T>;

interface State<T> {
  /** The last one stays while newer work runs. */
  result?: T;
  error?: string;
  progress?: Report;
  isRunning?: boolean;
  wasCancelled?: boolean;
}

export interface Task<T> extends State<T> {
  /** Cancels what is running, and starts this. */
  run(work: Work<T>): void;
  /** Makes this the result if the running work is cancelled. */
  settleFor(draft: T): void;
  cancel(): void;
  clear(): void;
}

// A larger result would take the room of the user's own texts.
const MOST_STORED = 300_000;

/**
 * With a key, the result outlasts a reload; if it is large, only its `gist` does. Leaving the page
 * cancels the work.
 */
export function useTask<T>(key?: string, gist?: (result: T) => T): Task<T> {
  const [state, setState] = useState<State<T>>(() => ({ result: key ? load(key) : undefined }));
  const running = useRef<AbortController>();
  useEffect(() => () => running.current?.abort(), []);

  const actions = useMemo(() => {
    let best: T | undefined;
    const finish = (last: State<T>) => {
      if (key && !save(key, last.result, MOST_STORED) && last.result)
        save(key, gist?.(last.result), MOST_STORED);
      setState(last);
    };
    return {
      async run(work: Work<T>) {
        running.current?.abort();
        running.current = new AbortController();
        const { signal } = running.current;
        setState(({ result }) => ({ result, isRunning: true }));
        best = undefined;
        const report = (progress: Report) => {
          if (!signal.aborted) setState((old) => ({ ...old, progress }));
        };
        const last = await work(signal, report).then(
          (result) => ({ result }),
          (error) => ({ error: messageOf(error) }),
        );
        if (!signal.aborted) finish(last);
      },
      settleFor(draft: T) {
        best = draft;
      },
      cancel() {
        running.current?.abort();
        finish({ result: best, wasCancelled: true });
      },
      clear() {
        running.current?.abort();
        finish({});
      },
    };
  }, [key]);
  return { ...state, ...actions };
}

export interface Query<T> extends Task<T> {
  refresh(): void;
}

/** Does `work` whenever `inputs` have changed and then rested for `delayMs`. */
export function useQuery<T>(work: Work<T>, inputs: unknown[], delayMs = 0): Query<T> {
  const task = useTask<T>();
  const isFirst = useRef(true);
  const refresh = () => task.run(work);
  useEffectOf(inputs, () => {
    const timer = setTimeout(refresh, isFirst.current ? 0 : delayMs);
    isFirst.current = false;
    return () => clearTimeout(timer);
  });
  return { ...task, refresh };
}

/** An effect that follows `inputs` alone, whatever else it reads. */
export function useEffectOf(inputs: unknown[], effect: () => unknown) {
  useEffect(() => {
    const undo = effect();
    return () => typeof undo === "function" && undo();
  }, inputs);
}

/** Refreshes a query every so often, or not at all, while the tab can be seen. */
export function usePolling(query: Query<unknown>, everyMs: number | false) {
  useEffectOf([query.isRunning, everyMs], () => {
    if (query.isRunning || !everyMs) return;
    const timer = setInterval(() => document.hidden || query.refresh(), everyMs);
    return () => clearInterval(timer);
  });
}
