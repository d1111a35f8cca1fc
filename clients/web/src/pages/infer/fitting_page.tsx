import tennis from "@examples/learning/tennis.csv";
import candy from "@examples/networks/candy.csv";
import { type LearnedNetwork, NetworkLearningService } from "@proto/network_learning_pb";
import { useMemo, useState } from "preact/hooks";
import { clientOf, resultOf } from "@/api/client";
import { callOf, option, repeated } from "@/api/commands";
import { example, sendable, sourceOf } from "@/api/input";
import { Button, TextField } from "@/ui/controls";
import { FileOptions, type Given } from "@/ui/file_options";
import { FileWorkbench } from "@/ui/file_workbench";
import { saveFile } from "@/ui/files";
import { listIn, number } from "@/ui/format";
import { Card, Figures, Notes } from "@/ui/layout";
import { Status, Unsolved } from "@/ui/status";
import { useStored } from "@/ui/stored";
import { useQuery } from "@/ui/task";
import type { Evidence } from "./evidence";
import { NetworkView, usePosteriors } from "./network_view";

const learning = clientOf(NetworkLearningService);
const EXAMPLES = {
  "Tennis, by search": example("learning/tennis.csv", tennis),
  "Candy, with a hidden bag": example("networks/candy.csv", candy),
};
const FIELDS = { "--ignore": "COLUMN, …", "--missing": "WORD, …" };
const SEARCH = { arcs: "", hidden: "", count: "" };
const CANDY = { arcs: "Flavor <- Bag -> Wrapper, Bag -> Hole", hidden: "Bag", count: "Count" };

function Result({ network }: { network: LearnedNetwork }) {
  const file = useMemo(() => ({ name: "learnt.bif", text: network.text }), [network]);
  const [observed, observe] = useState<Evidence>([]);
  const posteriors = usePosteriors({ file, observed });
  const { scores } = network;
  return (
    <>
      <Card
        title="The network"
        actions={
          <Button icon="download" onClick={() => saveFile(file.name, file.text)}>
            Download
          </Button>
        }
      >
        <Figures
          figures={{
            Rows: number(network.rows),
            Arcs: number(network.arcs.length),
            ...(scores && {
              "Log likelihood": number(scores.logLikelihood),
              BIC: number(scores.bic),
            }),
          }}
        />
        <Notes notes={network.notes} />
      </Card>
      <NetworkView {...posteriors} onObserve={observe} />
    </>
  );
}

export default function FittingPage() {
  const [inputs, update] = useStored("infer/fitting", {
    file: EXAMPLES["Tennis, by search"],
    ...SEARCH,
    reading: {} as Given<typeof FIELDS>,
  });
  const { file, arcs, count, reading } = inputs;
  const searches = arcs.trim() === "";
  const hidden = listIn(inputs.hidden);
  const table = {
    countColumn: count,
    ignoredColumns: listIn(reading["--ignore"]),
    missingWords: listIn(reading["--missing"]),
  };
  const graph = { arcs: [arcs], hidden: Object.fromEntries(hidden.map((name) => [name, 0])) };
  const task = useQuery(
    async (signal, report) => {
      const request = { table, data: await sendable(file, signal) };
      return searches
        ? resultOf(learning.streamLearnNetwork(request, { signal }), report)
        : resultOf(learning.streamFitNetwork({ ...request, ...graph }, { signal }), report);
    },
    [inputs],
    500,
  );
  const reply = task.result;
  const request = { table, data: sourceOf(file) };
  const words = [
    file,
    ...option("count", count),
    ...repeated("ignore", table.ignoredColumns),
    ...repeated("missing", table.missingWords),
  ];
  const { learnNetwork, fitNetwork } = NetworkLearningService.method;
  const call = searches
    ? callOf(learnNetwork, request, ["network", "learn", ...words])
    : callOf(fitNetwork, { ...request, ...graph }, [
        "network",
        "fit",
        ...words,
        ...option("arcs", arcs),
        ...repeated("hidden", hidden),
      ]);

  const field = (label: string, key: keyof typeof SEARCH, placeholder: string) => (
    <TextField
      label={label}
      placeholder={placeholder}
      isWide={key === "arcs"}
      value={inputs[key]}
      onChange={(text) => update({ [key]: text })}
    />
  );
  const controls = (
    <>
      {field("Column of counts", "count", "none")}
      {field("Arcs", "arcs", "searched for; or A -> B, C -> B")}
      {!searches && field("Hidden variables", "hidden", "none")}
      <FileOptions fields={FIELDS} given={reading} onChange={(reading) => update({ reading })} />
    </>
  );
  return (
    <FileWorkbench
      controls={controls}
      label="Table"
      file={file}
      examples={EXAMPLES}
      onChange={(file) =>
        update({
          file,
          ...(file.path && { reading: {}, ...(file.text === candy ? CANDY : SEARCH) }),
        })
      }
      call={call}
    >
      <Status task={task} doing="Learning" />
      {reply && <Unsolved outcome={reply.outcome} why={"remark" in reply ? reply.remark : ""} />}
      {reply?.network && <Result network={reply.network} />}
    </FileWorkbench>
  );
}
