// The moves so far, and their review.
import type { ReviewResponse } from "@proto/games_pb";
import { Button } from "@/ui/controls";
import { saveFile } from "@/ui/files";
import { counted } from "@/ui/format";
import { Badge, Card, Empty } from "@/ui/layout";
import { Status, Unsolved } from "@/ui/status";
import { StepList } from "@/ui/step_list";
import { useEffectOf, useTask } from "@/ui/task";
import { games } from "../calls";
import type { Duel } from "./use_duel";

const REVIEW_NODES = 60_000n;

interface Props {
  duel: Duel;
  step: number;
  onStep(step: number): void;
}

export function MoveList({ duel, step, onStep }: Props) {
  const { plies, position, side, state } = duel;
  const { name, effort = 1n, extension = "txt" } = duel.game;
  const reviewing = useTask<ReviewResponse>();
  useEffectOf([plies], reviewing.clear);
  const review = () =>
    reviewing.run((signal) =>
      games.review({ game: position, player: { nodes: effort * REVIEW_NODES } }, { signal }),
    );
  const choices = reviewing.result?.choices ?? [];
  const rows = plies.map((ply, index) => ({
    ...ply,
    rating: choices.find((choice) => choice.ply === index + 1),
  }));
  const mistakes = choices.filter(({ mistake, player }) => mistake && player === side);

  return (
    <Card
      title="Moves"
      actions={
        <>
          <Button
            kind="quiet"
            icon="download"
            label="Download the game"
            disabled={!state}
            onClick={() => saveFile(`${name}.${extension}`, `${state?.record}\n`)}
          />
          <Button disabled={plies.length === 0} onClick={review}>
            Review
          </Button>
        </>
      }
    >
      <Status task={reviewing} doing="Reviewing" />
      {reviewing.result && (
        <>
          <Unsolved outcome={reviewing.result.outcome} why="only the first moves were reviewed" />
          <p>You made {counted(mistakes.length, "mistake")}. Pick a move to see its position.</p>
        </>
      )}
      {plies.length === 0 && <Empty>No moves yet.</Empty>}
      <StepList items={rows} step={step} onStep={onStep}>
        {({ move, by, rating }) => (
          <>
            <span class="mover muted">
              {by === side ? "You" : by === "chance" ? "Dice" : "Lyceum"}
            </span>
            <code>{move}</code>
            {rating && <span class="muted">{rating.played?.value.toFixed(2)}</span>}
            {rating?.mistake && (
              <Badge tone="bad">
                better: {rating.best?.move} ({rating.best?.value.toFixed(2)})
              </Badge>
            )}
          </>
        )}
      </StepList>
    </Card>
  );
}
