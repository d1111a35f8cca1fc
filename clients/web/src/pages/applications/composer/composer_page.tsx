import { ComposerService, type TuneReview } from "@proto/composer_pb";
import { clientOf } from "@/api/client";
import { callOf, NEEDS_SERVER, option } from "@/api/commands";
import { sourceOf } from "@/api/input";
import { allReferences } from "@/api/stored_models";
import { Button, Select, TextField } from "@/ui/controls";
import { saveFile } from "@/ui/files";
import { counted, percent, range, sentence } from "@/ui/format";
import { Card, Meter } from "@/ui/layout";
import { SameCall } from "@/ui/same_call";
import { Failure, Status, Unsolved } from "@/ui/status";
import { useStored } from "@/ui/stored";
import { useQuery, useTask } from "@/ui/task";
import { Workbench } from "@/ui/workbench";
import { modelSource, modelText, type StoredModel } from "../../play/models";
import { PlayButton, Score } from "./score";

const composer = clientOf(ComposerService);
const FIRST = {
  key: "G",
  metre: "4/4",
  form: "AABA",
  phraseBars: "4",
  chords: "",
  cadence: "perfect",
  range: "C4-G5",
  maxLeap: "7",
  tempo: "108",
  critic: "my-critic",
  seed: 1,
};
type Settings = typeof FIRST;
const numbers = (least: number, most: number) =>
  range(most - least + 1).map((index) => String(least + index));

/** The newest version of the user's critic, if it has had a rating. */
async function newestOf(critic: string, signal: AbortSignal): Promise<StoredModel | undefined> {
  const found = (await allReferences(signal)).findLast((it) => it.name === critic);
  return found && { name: found.name, version: found.version };
}

function callFor(settings: Settings, critic?: StoredModel) {
  const { key, metre, form, chords, range, seed } = settings;
  const texts = { key, metre, form, chords, range, cadence: chords.trim() ? "" : settings.cadence };
  const request = {
    ...texts,
    phraseBars: Number(settings.phraseBars),
    maxLeap: Number(settings.maxLeap),
    tempo: Number(settings.tempo),
    critic: critic && modelSource(critic),
    run: { seed: BigInt(seed) },
  };
  const flags = {
    ...texts,
    "phrase-bars": request.phraseBars,
    "max-leap": request.maxLeap,
    tempo: request.tempo,
    critic: critic && modelText(critic),
    seed,
  };
  const words = ["compose", ...Object.entries(flags).flatMap(([name, it]) => option(name, it))];
  const call = callOf(ComposerService.method.compose, request, words, critic && NEEDS_SERVER);
  return { request, call };
}

function Stars({ abc, name }: { abc: string; name: string }) {
  const task = useTask<{ stars: number; ratings: number }>();
  const rate = (stars: number) =>
    task.run(async (signal) => {
      const rated = sourceOf({ name: "tune.abc", text: abc });
      const lesson = { rated, stars: [stars], name };
      return { stars, ratings: (await composer.teachCritic(lesson, { signal })).ratings };
    });
  const { stars = 0, ratings } = task.result ?? {};
  return (
    <>
      <div class="row">
        {range(5).map((index) => (
          <Button
            key={index}
            label={counted(index + 1, "star")}
            aria-pressed={index < stars}
            disabled={task.isRunning || name === ""}
            onClick={() => rate(index + 1)}
          >
            {index < stars ? "★" : "☆"}
          </Button>
        ))}
        <span class="muted" role="status">
          {ratings
            ? `Your critic has ${counted(ratings, "rating")}.`
            : "Rate it to teach your critic."}
        </span>
      </div>
      <Failure task={task} />
    </>
  );
}

const Review = ({ review, candidates }: { review: TuneReview; candidates: number }) => (
  <Card title="What the critic hears">
    <p class="muted">
      It scores {percent(review.score)}, the best of {counted(candidates, "candidate")}.
    </p>
    <div class="wide-meters">
      {review.features.map(({ name, value }) => (
        <Meter key={name} name={sentence(name)} share={value} text={value.toFixed(2)} />
      ))}
    </div>
  </Card>
);

export default function ComposerPage() {
  const [settings, update] = useStored("apps/composer", FIRST);
  const query = useQuery(
    async (signal) => {
      const { request, call } = callFor(settings, await newestOf(settings.critic, signal));
      return { call, reply: await composer.compose(request, { signal }) };
    },
    [settings],
    300,
  );
  const { reply, call = callFor(settings).call } = query.result ?? {};
  const tune = reply?.tunes[0];
  const bound = (name: Exclude<keyof Settings, "seed">, label: string) => ({
    label,
    value: settings[name],
    onChange: (value: string) => update({ [name]: value }),
  });

  const controls = (
    <>
      <TextField {...bound("key", "Key")} />
      <Select {...bound("metre", "Metre")} choices={"2/4 3/4 4/4 5/4 2/2 6/8 9/8".split(" ")} />
      <TextField {...bound("form", "Form")} />
      <Button kind="primary" onClick={() => update({ seed: Math.floor(Math.random() * 1e6) })}>
        New tune
      </Button>
    </>
  );
  const inputs = (
    <>
      <Card title="Rules">
        <div class="toolbar">
          <TextField {...bound("chords", "Chords")} placeholder="Any, or I vi ii V7" isWide />
          {!settings.chords.trim() && (
            <Select {...bound("cadence", "Cadence")} choices={["perfect", "plagal"]} />
          )}
          <Select {...bound("phraseBars", "Bars a phrase")} choices={numbers(3, 16)} />
          <Select {...bound("maxLeap", "Widest leap")} choices={numbers(2, 12)} />
          <Select {...bound("tempo", "Tempo")} choices={["60", "84", "108", "132", "160"]} />
          <TextField {...bound("range", "Range")} />
          <TextField {...bound("critic", "Critic")} help="Its name on the server" />
        </div>
      </Card>
      {reply && tune?.review && <Review review={tune.review} candidates={reply.candidates} />}
    </>
  );
  const actions = tune && (
    <>
      <PlayButton key={tune.abc} abc={tune.abc} />
      <Button icon="download" onClick={() => saveFile("tune.mid", new Uint8Array(tune.midi))}>
        MIDI
      </Button>
      <Button icon="download" onClick={() => saveFile("tune.abc", tune.abc)}>
        ABC
      </Button>
    </>
  );
  return (
    <Workbench controls={controls} inputs={inputs}>
      <Card title="The tune" actions={actions}>
        <Status task={query} doing="Composing" />
        {reply && <Unsolved outcome={reply.outcome} why={reply.remark} />}
        {tune && <Score abc={tune.abc} />}
        {tune && <Stars key={tune.abc} abc={tune.abc} name={settings.critic} />}
      </Card>
      <SameCall call={call} />
    </Workbench>
  );
}
