import {
  RankResponsesResponse_Kind as Kind,
  type RankResponsesResponse as Reply,
  type RankResponsesResponse_Response as Response,
} from "@proto/intrusion_pb";
import { useState } from "preact/hooks";
import { Button, Switch } from "@/ui/controls";
import { counted, number, percent, sentence } from "@/ui/format";
import { Badge, Card, Notes, Table } from "@/ui/layout";
import { SiteDrawing } from "./site_drawing";

const nameOf = ({ kind, target }: Response) =>
  kind === Kind.NOTHING ? "Do nothing" : `${sentence(Kind[kind])} ${target}`;

function Reasons({ reply, response }: { reply: Reply; response: Response }) {
  const alerted = reply.hosts
    .filter(({ alerts }) => alerts > 0)
    .sort((a, b) => b.compromised - a.compromised);
  return (
    <Card title={`Behind “${nameOf(response)}”`}>
      {alerted.slice(0, 5).map(({ name, compromised, alerts, signatures }) => (
        <p key={name}>
          <b>{name}</b> is compromised with {percent(compromised)}, after {counted(alerts, "alert")}
          . <span class="muted">{signatures.join("; ")}</span>
        </p>
      ))}
      {response.benefits.length > 0 && (
        <Table
          rows={response.benefits}
          columns={{
            Host: (it) => it.host,
            "Loss avoided": (it) => number(it.lossAvoided),
            "Falls without it": (it) => percent(it.compromisedWithout),
            "With it": (it) => percent(it.compromisedWith),
          }}
        />
      )}
      {response.exposures.map(({ source, host, service, way, sourceHeld, chance, deduction }) => (
        <div key={deduction[0]}>
          <p>
            {response.kind === Kind.NOTHING ? "It leaves open" : "It stops"}{" "}
            <b>
              {source} → {host}
            </b>{" "}
            by {way} on {service}. The source is held with {percent(sourceHeld)}, and succeeds with{" "}
            {percent(chance)} a step.
          </p>
          {deduction.map((line) => (
            <p key={line} class="muted small">
              {line}
            </p>
          ))}
        </div>
      ))}
    </Card>
  );
}

export function AdviceView({ reply }: { reply: Reply }) {
  const [chosen, setChosen] = useState("");
  const [time, setTime] = useState<"Now" | "Afterwards">("Now");
  const response = reply.responses.find((it) => nameOf(it) === chosen) ?? reply.responses[0];
  if (!response) return null;
  const chances =
    time === "Now" ? reply.hosts.map(({ compromised }) => compromised) : response.compromisedLater;
  const error = ({ standardError }: Response) =>
    reply.approximate ? ` ± ${number(Number(standardError.toPrecision(2)))}` : "";
  return (
    <>
      <Card
        title="Responses"
        actions={
          <Badge tone={reply.approximate ? "warn" : "good"}>
            {reply.approximate ? "Approximate" : "Exact"}
          </Badge>
        }
      >
        <Table
          rows={reply.responses}
          columns={{
            Response: (it) => (
              <Button
                kind="quiet"
                aria-pressed={it === response}
                onClick={() => setChosen(nameOf(it))}
              >
                {it.rank}. {nameOf(it)}
              </Button>
            ),
            "Expected utility": (it) => number(it.expectedUtility) + error(it),
            Cost: (it) => number(it.cost),
            "Expected loss": (it) => number(it.expectedLoss),
          }}
        />
        <Notes notes={reply.notes} />
      </Card>
      <Card
        title="Compromised hosts"
        actions={
          <Switch label="When" choices={["Now", "Afterwards"]} value={time} onChange={setTime} />
        }
      >
        <SiteDrawing reply={reply} response={response} chances={chances} />
        <p class="muted small">
          A dot marks alerts, an arrow a way to attack, and dashes what the response blocks.
        </p>
      </Card>
      <Reasons reply={reply} response={response} />
    </>
  );
}
