import { useEffectOf, useTask } from "@/ui/task";
import { games, type Position } from "./calls";

const HINT_MS = 600;

/** The best move, on request. It is forgotten when `turn` changes. */
export function useHint(position: Position, turn: unknown) {
  const hinting = useTask<string>();
  useEffectOf([turn], hinting.clear);
  const ask = () =>
    hinting.run(async (signal, report) => {
      let best = "";
      for await (const reply of games.analyze(
        { position, player: { timeMs: HINT_MS } },
        { signal },
      )) {
        best = reply.move;
        report({ phase: best, figures: [{ name: "depth", value: reply.depth }] });
      }
      return best;
    });
  return { hinting, ask };
}
