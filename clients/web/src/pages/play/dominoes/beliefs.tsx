// What the user may infer about the other hands.
import {
  type InferHandsResponse_Estimate as Estimate,
  type InferHandsResponse_Player as Player,
  PredictionService,
} from "@proto/prediction_pb";
import { clientOf } from "@/api/client";
import { callOf } from "@/api/commands";
import { Switch } from "@/ui/controls";
import { counted, percent } from "@/ui/format";
import { Card, Table } from "@/ui/layout";
import { SameCall } from "@/ui/same_call";
import { Status } from "@/ui/status";
import { useStored } from "@/ui/stored";
import { useQuery } from "@/ui/task";
import { positionWords } from "../calls";
import { nameOf } from "./table";
import { at } from "./use_match";

const METHODS = {
  Networks: { field: "byNetworks", help: "weighted by what the players' choices suggest" },
  Counting: { field: "byCounting", help: "all equally likely" },
} as const;

function Chance({ share }: { share: number }) {
  const isSure = share < 1e-12 || share > 1 - 1e-12;
  const whole = Math.round(100 * share);
  return (
    <span class="right" style={{ "--share": `${45 * share}%` }} title={percent(share)}>
      {isSure ? whole : Math.min(Math.max(whole, 1), 99)}
    </span>
  );
}

/** `view` is the position as the user sees it. */
export function Beliefs({ view }: { view: string }) {
  const [{ method }, update] = useStored("play/dominoes/beliefs", {
    method: "Networks" as keyof typeof METHODS,
  });
  const position = at(view);
  const inferred = useQuery(
    (signal) => clientOf(PredictionService).inferHands({ position }, { signal }),
    [view],
  );
  const { players = [], deals = 0n } = inferred.result ?? {};
  const { field, help } = METHODS[method];
  const table = (headings: string[], estimates: (player: Player) => (Estimate | undefined)[]) => {
    const columns = headings.map((heading, index) => [
      heading,
      (player: Player) => <Chance share={estimates(player)[index]?.[field] ?? 0} />,
    ]);
    return (
      <Table
        rows={players}
        columns={{ "": ({ name }) => nameOf(name), ...Object.fromEntries(columns) }}
      />
    );
  };
  const [first] = players;
  const words = ["game", "hands", ...positionWords(position)];
  return (
    <>
      <Card
        title="Who holds what, in percent"
        actions={
          <Switch
            label="Method"
            choices={["Networks", "Counting"]}
            value={method}
            onChange={(method) => update({ method })}
          />
        }
      >
        <Status task={inferred} doing="Inferring" />
        {first && (
          <div class="stack tight beliefs">
            {table(
              ["Must pass", ...first.lacks.map((_, number) => `No ${number}`)],
              ({ mustPass, lacks }) => [mustPass, ...lacks],
            )}
            {table(
              first.holds.map(({ tile }) => tile),
              ({ holds }) => holds.map(({ probability }) => probability),
            )}
            <p class="muted small">
              From the {counted(deals, "deal")} that you cannot rule out, {help}.
            </p>
          </div>
        )}
      </Card>
      <SameCall
        title="The same probabilities"
        call={callOf(PredictionService.method.inferHands, { position }, words)}
      />
    </>
  );
}
