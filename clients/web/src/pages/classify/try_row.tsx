// A row that the user fills in, classified as they type.
import { type ClassifyResponse, ColumnKind, type ModelDescription } from "@proto/learning_pb";
import type { UploadedInput } from "@/api/input";
import { Select, TextField } from "@/ui/controls";
import { percent } from "@/ui/format";
import { Card, Meter, Notes } from "@/ui/layout";
import { SameCall } from "@/ui/same_call";
import { Failure } from "@/ui/status";
import { useStored } from "@/ui/stored";
import { useQuery } from "@/ui/task";
import { classifyCall, classifyRequest, learning } from "./calls";

const MOST_CLASSES = 6;

function Prediction({ classes, predictions: [prediction], notes }: ClassifyResponse) {
  const likeliest = (prediction?.probabilities ?? [])
    .map((share, index) => ({ share, name: classes[index] ?? "" }))
    .sort((a, b) => b.share - a.share)
    .slice(0, MOST_CLASSES);
  return (
    <>
      <output class="answer" aria-label="Prediction">
        {prediction?.label}
      </output>
      <div>
        {likeliest.map(({ name, share }) => (
          <Meter key={name} name={name} share={share} text={percent(share)} />
        ))}
      </div>
      <Notes notes={notes} />
    </>
  );
}

export function TryRow({
  model,
  description,
}: {
  model: UploadedInput;
  description: ModelDescription;
}) {
  const [typed, update] = useStored<Record<string, string>>(`classify/row/${model.name}`, {});
  const columns = description.columns.filter(({ kind }) => kind !== ColumnKind.IGNORED);
  const cells = Object.fromEntries(
    columns.map(({ name, categories }) => [
      name,
      Object.hasOwn(typed, name) ? (typed[name] ?? "") : (categories[0] ?? ""),
    ]),
  );
  const answer = useQuery(
    (signal) => learning.classify(classifyRequest(model, cells), { signal }),
    [model.sha256, typed],
    200,
  );
  const fields = columns.map(({ name, kind, categories }) => {
    const control = {
      label: name,
      value: cells[name] ?? "",
      onChange: (value: string) => update({ [name]: value }),
    };
    return kind === ColumnKind.CATEGORY ? (
      <Select key={name} choices={[...categories, ["", "Unknown"]]} {...control} />
    ) : (
      <TextField key={name} placeholder="Unknown" isWide={kind === ColumnKind.TEXT} {...control} />
    );
  });
  return (
    <>
      <Card title="Try a row">
        <div class="toolbar limited">{fields}</div>
        <Failure task={answer} />
        {answer.result && <Prediction {...answer.result} />}
      </Card>
      <SameCall title="The same row" call={classifyCall(model, cells)} />
    </>
  );
}
