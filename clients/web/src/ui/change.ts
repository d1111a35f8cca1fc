import { type Query, useTask } from "./task";

/** Makes changes on the server, and after each reads `query` again. */
export function useChange(query: Query<unknown>) {
  const changing = useTask<unknown>();
  /** With a `question`, the user must agree first. */
  const change = (work: () => Promise<unknown>, question?: string) => {
    if (!question || confirm(question)) changing.run(() => work().finally(query.refresh));
  };
  return { change, changing };
}
