import { ArtifactService } from "@proto/artifacts_pb";
import type { TrainResponse } from "@proto/learning_pb";
import { useState } from "preact/hooks";
import { download, upload } from "@/api/blobs";
import { clientOf } from "@/api/client";
import type { UploadedInput } from "@/api/input";
import { Button, FileButton, Form, Select, TextField } from "@/ui/controls";
import { dropTarget, saveFile } from "@/ui/files";
import { outcomeText, percent } from "@/ui/format";
import { Badge, Card, Empty, Meter } from "@/ui/layout";
import { SameCall } from "@/ui/same_call";
import { Failure, Status } from "@/ui/status";
import { useStored } from "@/ui/stored";
import { useEffectOf, useQuery, useTask } from "@/ui/task";
import {
  type Correction,
  handwriting,
  listNames,
  type Model,
  readCall,
  readRequest,
  teach,
} from "./calls";
import { Pad, Picture, type Strokes } from "./pad";

const artifacts = clientOf(ArtifactService);
// No stored name has a line break.
const CLASSIC = "\nclassic";
const RATES = ["0.1", "0.3", "1", "3", "10"];
const PAUSE_MS = 80;

function modelOf({ model, outcome }: TrainResponse): UploadedInput {
  if (!model) throw new Error(`${outcomeText(outcome)}.`);
  return { name: "hand.model", sha256: model.sha256 };
}

/** The chosen model, after it has learnt all the corrections. */
function useModel(base: string, corrections: Correction[], rate: string) {
  const [classic, setClassic] = useState<UploadedInput>();
  return useQuery<Model>(
    async (signal) => {
      let start: Model = base;
      if (base === CLASSIC) {
        const request = { preset: "classic", epochs: 15, distortion: 0.7 };
        start = classic ?? modelOf(await handwriting.trainHandwriting(request, { signal }));
        setClassic(start);
      }
      if (corrections.length === 0) return start;
      return modelOf(await teach(start, corrections, Number(rate), signal));
    },
    [base, corrections, rate],
  );
}

/** Follows a value while it changes, but no more often than every `PAUSE_MS`. */
function useThrottled<T>(value: T) {
  const [shown, setShown] = useState({ value, at: 0 });
  useEffectOf([value], () => {
    const show = () => setShown({ value, at: Date.now() });
    const timer = setTimeout(show, Math.max(0, shown.at + PAUSE_MS - Date.now()));
    return () => clearTimeout(timer);
  });
  return shown.value;
}

function Saving({ model, onSaved }: { model: UploadedInput; onSaved(): void }) {
  const [name, setName] = useState("my hand");
  const task = useTask<string>();
  const fetching = useTask<void>();
  const keep = () =>
    task.run(async () => {
      const kept = await artifacts.createReference({ name, sha256: model.sha256 });
      onSaved();
      return `Saved as ${kept.name}@${kept.version}`;
    });
  const fetchFile = () =>
    fetching.run(async (signal) => saveFile(model.name, await download(model.sha256, signal)));
  return (
    <>
      <Form onSubmit={keep}>
        <TextField label="Name" value={name} onChange={setName} required />
        <Button type="submit">Save</Button>
        <Button icon="download" onClick={fetchFile}>
          Download
        </Button>
        {task.result && <Badge tone="good">{task.result}</Badge>}
      </Form>
      <Failure task={task} />
      <Failure task={fetching} />
    </>
  );
}

export default function HandwritingPage() {
  const [{ base, corrections, rate }, update] = useStored("apps/handwriting", {
    base: "",
    corrections: [] as Correction[],
    rate: "1",
  });
  const [strokes, setStrokes] = useState<Strokes>([]);
  const [meant, setMeant] = useState("");
  const file = useTask<UploadedInput>();
  const names = useQuery(listNames, []);
  const taught = useModel(base, corrections, rate);
  const model = taught.result ?? "";
  const drawn = useThrottled(strokes);
  const data = file.result ?? { name: "drawing", text: JSON.stringify({ strokes: drawn }) };
  const reading = useQuery(
    (signal) => handwriting.readHandwriting(readRequest(model, data), { signal }),
    [model, drawn, file.result],
  );
  const character = reading.result?.characters[0];
  const ink = [...(character?.picture ?? [])];

  const draw = (next: Strokes) => {
    if (file.result || file.error) file.clear();
    setStrokes(next);
  };
  const take = (picked: File) => {
    setStrokes([]);
    file.run((signal) => upload(picked, signal));
  };
  const correct = () => {
    update({ corrections: [...corrections, { label: meant, ink }] });
    setMeant("");
  };

  return (
    <div class="columns narrow-first" {...dropTarget(take)}>
      <div class="stack">
        <Card
          title="Draw 0-9 or A-Z"
          actions={
            <>
              <FileButton label="Open a PNG" kind="quiet" onFile={take} />
              <Button onClick={() => draw([])}>Clear</Button>
            </>
          }
        >
          <Pad strokes={strokes} onChange={draw} />
        </Card>
      </div>
      <div class="stack">
        <Card title="Guesses">
          <Failure task={file} />
          <Failure task={reading} />
          {character?.guesses[0] ? (
            <>
              <div class="hand-guesses">
                <div>
                  <Picture ink={ink} label="As the model sees it" />
                  <output class="answer" aria-label="Best guess">
                    {character.guesses[0].label}
                  </output>
                </div>
                <div>
                  {character.guesses.map(({ label, probability }, rank) => (
                    <Meter
                      key={rank}
                      name={label}
                      share={probability}
                      text={percent(probability)}
                    />
                  ))}
                </div>
              </div>
              <Form onSubmit={correct}>
                <TextField
                  label="It is really"
                  value={meant}
                  onChange={(text) =>
                    setMeant(
                      text
                        .replace(/[^a-z\d]/gi, "")
                        .slice(-1)
                        .toUpperCase(),
                    )
                  }
                  required
                />
                <Button type="submit" kind="primary">
                  Teach it
                </Button>
              </Form>
            </>
          ) : (
            <Empty>The guesses appear as you draw.</Empty>
          )}
        </Card>
        <Card title="Your model">
          <div class="toolbar">
            <Select
              label="Start from"
              choices={[
                ["", "The built-in model"],
                [CLASSIC, "Classic 256-25-36"],
                ...(names.result ?? []),
              ]}
              value={base}
              onChange={(base) => update({ base })}
            />
            <Select
              label="Learning rate"
              choices={RATES.map((it) => [it, `${it} ×`] as const)}
              value={rate}
              onChange={(rate) => update({ rate })}
            />
          </div>
          <Status task={taught} doing="Learning" />
          {corrections.length > 0 && (
            <div class="toolbar hand-corrections">
              {corrections.map((it, index) => (
                <Button
                  key={index}
                  label={`Forget this ${it.label}`}
                  onClick={() =>
                    update({ corrections: corrections.filter((other) => other !== it) })
                  }
                >
                  <Picture ink={it.ink} label={it.label} /> {it.label}
                </Button>
              ))}
            </div>
          )}
          {typeof model !== "string" && !taught.isRunning && (
            <Saving key={model.sha256} model={model} onSaved={names.refresh} />
          )}
        </Card>
        <SameCall call={readCall(model, data)} />
      </div>
    </div>
  );
}
