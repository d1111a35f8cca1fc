// A board, with the controls that every game for two shares.
import type { GameState } from "@proto/games_pb";
import { Button } from "@/ui/controls";
import { Card } from "@/ui/layout";
import { SameCall } from "@/ui/same_call";
import { useStateFor } from "@/ui/state_for";
import { Failure, Status } from "@/ui/status";
import { useQuery } from "@/ui/task";
import { games, moveCall } from "../calls";
import { useHint } from "../hint";
import { LegalMoves } from "../legal_moves";
import { Recovery } from "../recovery";
import { EvaluationBar } from "./evaluation_bar";
import type { DuelGame } from "./game";
import { MoveList } from "./move_list";
import { Settings } from "./settings";
import { useDuel } from "./use_duel";
import "./duel.css";

function headline({ toMove, payoff, players, automatic }: GameState, side: string) {
  if (payoff === undefined)
    return toMove === side ? "Your move" : automatic ? "Rolling" : "Lyceum's move";
  if (payoff === 0) return "A draw";
  const points = Math.abs(payoff) > 1 ? ` ${Math.abs(payoff)} points` : "";
  return (payoff > 0 === (side === players[0]) ? "You win" : "Lyceum wins") + points;
}

export function DuelPage({ game }: { game: DuelGame }) {
  const duel = useDuel(game);
  const { plies, side, thinking } = duel;
  const { hinting, ask } = useHint(duel.position, plies);
  // How many moves the board shows, while the user looks back.
  const [lookingAt, lookAt] = useStateFor<number | undefined>(plies, undefined);
  const earlier = useQuery(
    async (signal) => {
      if (lookingAt === undefined) return undefined;
      const some = plies.slice(0, lookingAt);
      const position = duel.positionAfter(some);
      return { plies: some, state: await games.describe({ position }, { signal }) };
    },
    [lookingAt],
  );
  const past = lookingAt === undefined ? undefined : earlier.result;
  const shown = past ?? duel.described.result;
  const canMove = duel.isUsersTurn && lookingAt === undefined;
  const legal = canMove ? (duel.state?.legalMoves.map(({ move }) => move) ?? []) : [];
  const hint = canMove ? hinting.result : undefined;
  const board = shown && { ...shown, side, legal, hint, onMove: duel.play };

  return (
    <div class="columns board-first">
      <Card
        title={
          <h2 aria-live="polite">
            {past ? "An earlier position" : shown && headline(shown.state, side)}
          </h2>
        }
        actions={
          <>
            {past && <Button onClick={() => lookAt(undefined)}>Back to the game</Button>}
            <Recovery described={duel.described} moving={thinking} onGoOn={duel.think} />
            <Button icon="undo" disabled={!duel.undo} onClick={duel.undo}>
              Undo
            </Button>
            <Button icon="bulb" disabled={!canMove} onClick={ask}>
              Hint
            </Button>
          </>
        }
      >
        <Failure task={duel.described} />
        <Status task={thinking} doing="Thinking" />
        <Status task={hinting} doing="Looking for a hint" />
        {board && (
          <div class="table-top">
            <game.Board {...board} />
            <EvaluationBar
              position={duel.positionAfter(board.plies)}
              state={board.state}
              effort={game.effort}
              side={side}
            />
          </div>
        )}
        {board && game.Footer && <game.Footer {...board} />}
        <p class="muted small centred" aria-live="polite">
          {hint ? `Hint: ${hint}` : game.help}
        </p>
      </Card>
      <div class="stack">
        <Card>
          <Settings duel={duel} />
          <LegalMoves legal={legal} onMove={duel.play} />
        </Card>
        <MoveList
          duel={duel}
          step={lookingAt ?? plies.length}
          onStep={(step) => lookAt(step < plies.length ? step : undefined)}
        />
        <SameCall
          title="A move in this position"
          call={moveCall(duel.position, duel.level, duel.opponent)}
        />
      </div>
    </div>
  );
}
