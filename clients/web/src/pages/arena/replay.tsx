// One game, move by move or as a film. While it is being played, the picture follows it.
import type { ArenaGame, GetReplayResponse_Frame as Frame } from "@proto/arena_pb";
import { useRef, useState } from "preact/hooks";
import { Card } from "@/ui/layout";
import { Player } from "@/ui/player";
import { Failure } from "@/ui/status";
import { Stepper } from "@/ui/stepper";
import { usePolling, useQuery } from "@/ui/task";
import { WORLDS, type World } from "../worlds/worlds";
import { ArenaBoard } from "./board";
import { arena, resultText, sidesText } from "./calls";

// A server that restarts may take back its last moves, so these are fetched again.
const FRAMES_IN_DOUBT = 20;

interface Course {
  summary: ArenaGame;
  frames: Frame[];
}

function Moves({ game, summary, frames }: Course & { game: string }) {
  const [picked, pick] = useState<number>();
  const last = Math.max(frames.length - 1, 0);
  const step = Math.min(picked ?? last, last);
  const view = frames[step]?.view;
  const moves = frames.slice(1, step + 1).map(({ move }) => move);
  return (
    <>
      {view && <ArenaBoard game={game} view={view} moves={moves} />}
      {view && (
        <Stepper
          label="Replay"
          step={step}
          last={last}
          onStep={(to) => pick(to < last ? to : undefined)}
        />
      )}
      <p class="muted small centred">
        {[moves.at(-1), resultText(summary)].filter(Boolean).join(" · ")}
      </p>
    </>
  );
}

function Film({ world, summary, frames }: Course & { world: World }) {
  const drawing = useQuery(world.load, []);
  const Drawing = drawing.result?.default;
  const names = summary.sides.map(({ entrant }) => entrant);
  const last = frames.length - 1;
  return (
    <>
      <Failure task={drawing} />
      {Drawing && last >= 0 && (
        <Player
          label="Replay"
          last={last}
          rate={world.rate}
          isGrowing={!summary.finished}
          start={summary.finished ? 0 : last}
        >
          {(step) => {
            const frame = frames[step]?.view?.world;
            return frame && <Drawing frame={frame} names={names} />;
          }}
        </Player>
      )}
      <p class="muted small centred">{resultText(summary)}</p>
      {summary.finished && (
        <p class="muted small centred">
          Scores: {summary.sides.map(({ score }) => Math.round(score)).join(" – ")}
        </p>
      )}
    </>
  );
}

interface Props {
  tournament: string;
  game: string;
  number: number;
}

export function Replay({ tournament, game, number }: Props) {
  const known = useRef<Frame[]>([]);
  const loading = useQuery(async (signal) => {
    const frames = known.current.slice(0, -FRAMES_IN_DOUBT);
    for (;;) {
      const request = { tournament, game: number, firstFrame: frames.length };
      const page = await arena.getReplay(request, { signal });
      frames.push(...page.frames);
      known.current = frames;
      if (!page.more) return { summary: page.game, frames };
    }
  }, []);
  const { summary, frames = [] } = loading.result ?? {};
  usePolling(loading, !summary?.finished && (loading.error ? 3000 : 500));
  const world = WORLDS[game];
  return (
    <Card title={summary ? `Game ${number}: ${sidesText(summary)}` : `Game ${number}`}>
      <Failure task={loading} />
      {summary &&
        (world ? (
          <Film {...{ world, summary, frames }} />
        ) : (
          <Moves {...{ game, summary, frames }} />
        ))}
    </Card>
  );
}
