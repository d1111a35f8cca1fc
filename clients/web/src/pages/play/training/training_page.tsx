import type { DescribeGameModelResponse } from "@proto/game_training_pb";
import { JobState } from "@proto/jobs_pb";
import { AlgorithmOptions, AlgorithmSelect, useAlgorithms } from "@/ui/catalog";
import { Button, Form, Select, TextField } from "@/ui/controls";
import { range, sentence } from "@/ui/format";
import { Card } from "@/ui/layout";
import { SameCall } from "@/ui/same_call";
import { Failure, Status, Unsolved } from "@/ui/status";
import { useStored } from "@/ui/stored";
import { useQuery } from "@/ui/task";
import { useGames } from "../calls";
import { playAgainst } from "../duel/use_duel";
import { gameTraining, modelText } from "../models";
import { type Course, nameOf, trainCall } from "./calls";
import { Curve, ModelCurve, pointsOf } from "./curve";
import { type Training, useTraining } from "./use_training";

// A few seconds, in which a player clearly improves.
const EXAMPLE: Course = {
  game: "backgammon",
  name: "",
  encoding: "",
  opponent: "",
  options: { games: "2000", "curve-pairs": "50" },
};

/** The trainer's options, with the game's own defaults. */
function useTrainer(defaults: DescribeGameModelResponse["defaults"] = {}) {
  const [trainer] = useAlgorithms("game-trainer");
  const options = (trainer?.options ?? []).map((option) => ({
    ...option,
    defaultText: defaults[option.name] ?? option.defaultText,
  }));
  return trainer && { ...trainer, options: options.filter(({ name }) => name !== "games") };
}

function OwnModel({ training: { run, job, reply, isRunning, start } }: { training: Training }) {
  if (!run || !job || job.error) return null;
  const { course } = run;
  const [stored, model] = [reply?.model?.stored, reply?.description];
  const actions = stored && model && (
    <>
      {model.games < model.plannedGames && (
        <Button disabled={isRunning} onClick={() => start(course, stored, pointsOf(model.curve))}>
          Go on training
        </Button>
      )}
      <Button kind="primary" onClick={() => playAgainst(model.game, stored)}>
        Play against it
      </Button>
    </>
  );
  return (
    <Card title={stored ? `Stored as ${modelText(stored)}` : nameOf(course)} actions={actions}>
      {job.state === JobState.DONE && (
        <Unsolved outcome={job.outcome} why={model && "the model is as far as it came"} />
      )}
      {model && <ModelCurve model={model} />}
      {!model && isRunning && <Curve scores={run.seen} games={Number(course.options.games) || 1} />}
    </Card>
  );
}

export default function TrainingPage() {
  const [course, update] = useStored("play/training", EXAMPLE);
  const { game, options } = course;
  const trainable = useGames().filter((it) => it.trainable);
  const levels = range(trainable.find(({ name }) => name === game)?.levels ?? 0);
  const shipped = useQuery(
    (signal) => gameTraining.describeGameModel({ game }, { signal }),
    [game],
  );
  const { encodings = [], defaults, description } = shipped.result ?? {};
  const trainer = useTrainer(defaults);
  const training = useTraining();
  const { job } = training;

  return (
    <div class="columns narrow-first">
      <div class="stack">
        <Card title="Learning by self-play">
          <p class="muted">
            A network plays against itself, and learns by TD(λ) to judge positions. It trains as a
            job, which goes on if you leave.
          </p>
          <Form onSubmit={() => training.start(course)}>
            <Select
              label="Game"
              choices={trainable.map(({ name }) => [name, sentence(name)] as const)}
              value={game}
              onChange={(game) => update({ game, encoding: "", opponent: "" })}
            />
            {encodings.length > 1 && (
              <AlgorithmSelect
                label="Encoding"
                algorithms={encodings}
                value={course.encoding}
                onChange={(encoding) => update({ encoding })}
              />
            )}
            <Select
              label="Rated against"
              choices={[
                ["", "The usual"],
                ...levels.map((it) => [`${it + 1}`, `Level ${it + 1}`] as const),
              ]}
              value={course.opponent}
              onChange={(opponent) => update({ opponent })}
            />
            <TextField
              label="Games"
              required
              value={options.games ?? ""}
              onChange={(games) => update({ options: { ...options, games } })}
            />
            <TextField
              label="Name"
              placeholder={nameOf(course)}
              value={course.name}
              onChange={(name) => update({ name })}
            />
            <Button type="submit" kind="primary" icon="play" disabled={training.isRunning}>
              Train
            </Button>
          </Form>
          <Status
            task={{ ...training, progress: job?.progress }}
            doing={job?.state === JobState.QUEUED ? "Waiting" : "Self-play"}
          />
          <AlgorithmOptions
            algorithm={trainer}
            values={options}
            onChange={(options) => update({ options })}
          />
        </Card>
        <SameCall call={trainCall(course)} />
      </div>
      <div class="stack">
        <OwnModel training={training} />
        <Failure task={shipped} />
        {description && (
          <Card title={`Lyceum's own network for ${sentence(description.game)}`}>
            <ModelCurve model={description} />
          </Card>
        )}
      </div>
    </div>
  );
}
