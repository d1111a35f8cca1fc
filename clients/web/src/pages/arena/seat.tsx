// The user's own place in a tournament, played by hand.
import { Code, ConnectError } from "@connectrpc/connect";
import type { ArenaGame, Turn, View } from "@proto/arena_pb";
import { useState } from "preact/hooks";
import { sleep } from "@/api/client";
import { Button } from "@/ui/controls";
import { Card, Empty, Notice } from "@/ui/layout";
import { Failure } from "@/ui/status";
import { useEffectOf, useQuery, useTask } from "@/ui/task";
import { ArenaBoard } from "./board";
import { arena, resultText, sidesText } from "./calls";

interface Table {
  view?: View;
  side?: number;
  game?: ArenaGame;
  turn?: Turn;
  flagFallsAt?: number;
  lastResult?: ArenaGame;
  isOver?: boolean;
}

function Clock({ until }: { until: number }) {
  const [now, setNow] = useState(Date.now);
  useEffectOf([], () => {
    const timer = setInterval(() => setNow(Date.now()), 250);
    return () => clearInterval(timer);
  });
  return <span role="timer">{Math.max(0, Math.floor((until - now) / 1000))} s left</span>;
}

const isWorthRetrying = (error: unknown) => {
  const { code, cause } = ConnectError.from(error);
  return code === Code.Unavailable || cause instanceof TypeError;
};

export function Seat({ tournament, game }: { tournament: string; game: string }) {
  const [table, setTable] = useState<Table>({});
  const update = (change: Table) => setTable((old) => ({ ...old, ...change }));
  const attending = useQuery(async (signal) => {
    while (!signal.aborted) {
      try {
        for await (const { turn, result, lastView } of arena.attend({ tournament }, { signal })) {
          if (result) update({ lastResult: result, view: lastView, turn: undefined });
          if (!turn) continue;
          const flagFallsAt = Date.now() + 1000 * turn.secondsLeft;
          update({ turn, flagFallsAt, view: turn.view, side: turn.side, game: turn.game });
        }
        return update({ isOver: true, turn: undefined });
      } catch (error) {
        if (!isWorthRetrying(error)) throw error;
        await sleep(500);
      }
    }
  }, []);

  const { turn, view, lastResult, isOver } = table;
  const idle = isOver ? "The tournament is over" : "Waiting";
  const moving = useTask<void>();
  const send = (answer: { move?: string; resign?: boolean }) =>
    moving.run(async (signal) => {
      const reply = await arena.move({ turn: turn?.id, ...answer, includeView: true }, { signal });
      // The next turn may have come first.
      setTable((old) => (old.turn === turn ? { ...old, turn: undefined, view: reply.view } : old));
    });

  return (
    <Card
      title={<h2 aria-live="polite">{turn ? "Your move" : idle}</h2>}
      actions={
        turn && (
          <>
            <Clock key={turn.id} until={table.flagFallsAt ?? 0} />
            <Button onClick={() => send({ resign: true })}>Resign</Button>
          </>
        )
      }
    >
      <Failure task={attending} />
      <Failure task={moving} />
      {lastResult && (
        <Notice tone="plain">
          Game {lastResult.number}, {sidesText(lastResult)}: {resultText(lastResult)}
        </Notice>
      )}
      {view ? (
        <ArenaBoard
          game={game}
          view={view}
          moves={view.position?.moves ?? []}
          side={table.side}
          onMove={turn && ((move) => send({ move }))}
        />
      ) : (
        !isOver && <Empty>You have entered. Keep this page open; your turn will show here.</Empty>
      )}
      {table.game && (
        <p class="muted small centred">
          {sidesText(table.game)}; you play {view?.board?.players[table.side ?? 0]}.
        </p>
      )}
    </Card>
  );
}
