import type { GameState } from "@proto/games_pb";
import { useRef } from "preact/hooks";
import { useQuery } from "@/ui/task";
import { games, type Position } from "../calls";

const NODES = 30_000n;

interface Props {
  position: Position;
  state: GameState;
  side: string;
  effort?: bigint;
}

/** Who is ahead. It fills from the user's side. */
export function EvaluationBar({ position, state, side, effort = 1n }: Props) {
  const known = useRef(0);
  const evaluation = useQuery(
    async (signal) => {
      if (state.payoff !== undefined)
        return side === state.players[0] ? state.payoff : -state.payoff;
      if (state.automatic) return undefined;
      const { value, nodes } = await games.chooseMove(
        { position, player: { nodes: effort * NODES } },
        { signal },
      );
      if (nodes === 0n) return undefined;
      return side === state.toMove ? value : -value;
    },
    [state, side],
  );
  known.current = evaluation.result ?? known.current;
  const value = known.current;
  // The root spreads out the small leads, which are the usual ones.
  const share = 0.5 + 0.5 * Math.sign(value) * Math.sqrt(Math.min(Math.abs(value), 1));
  return (
    <div class="evaluation" title="Your expected result: 1 is a win, and -1 a loss">
      <span class="track">
        <span style={{ height: `${100 * share}%` }} />
      </span>
      <output aria-label="Evaluation" aria-live="off">
        {Math.abs(value) < 0.005 ? "0.00" : `${value > 0 ? "+" : ""}${value.toFixed(2)}`}
      </output>
    </div>
  );
}
