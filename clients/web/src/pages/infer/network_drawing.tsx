// A network with a bar for each state. A click on a state observes it.
import type { DescribeNetworkResponse, InferResponse } from "@proto/inference_pb";
import { useMemo } from "preact/hooks";
import { classes } from "@/ui/classes";
import { percent } from "@/ui/format";
import { Meter } from "@/ui/layout";
import { type Box, layOut, NODE_WIDTH } from "./network_layout";
import "./network_drawing.css";
import { useWidth } from "@/ui/width";

// A wider network scrolls.
const LEAST_SCALE = 0.65;

interface Props {
  network: DescribeNetworkResponse;
  evidence: Map<string, string>;
  posteriors: InferResponse["posteriors"];
  onPick(variable: string, state: string): void;
}

function arc(from: Box, to: Box) {
  const lean = Math.max(-60, Math.min(60, (to.left - from.left) / 3));
  const [x1, x2] = [from.left + NODE_WIDTH / 2 + lean, to.left + NODE_WIDTH / 2 - lean];
  const [y1, y2] = [from.top + from.height, to.top - 7];
  return `M${x1} ${y1}C${x1} ${y1 + 30} ${x2} ${y2 - 26} ${x2} ${y2}`;
}

const link = (from: Box, to: Box) =>
  `M${from.left + NODE_WIDTH / 2} ${from.top + 20}L${to.left + NODE_WIDTH / 2} ${to.top + 20}`;

export function NetworkDrawing({ network, evidence, posteriors, onPick }: Props) {
  const { markov } = network;
  const { boxes, width, height } = useMemo(
    () => layOut(network.variables, network.markov),
    [network],
  );
  const [frame, room] = useWidth<HTMLDivElement>();
  const scale = Math.min(Math.max((room - 2) / width, LEAST_SCALE), 1);
  const shares = new Map(posteriors.map((it) => [it.variables[0]?.name, it.probabilities]));
  const paths = [...boxes.values()].flatMap((to) =>
    to.variable[markov ? "markovBlanket" : "parents"].flatMap((name) => {
      const from = boxes.get(name);
      return from ? (markov ? link : arc)(from, to) : [];
    }),
  );

  const node = ({ variable: { name, states }, left, top }: Box) => {
    const observed = evidence.get(name);
    return (
      <fieldset
        key={name}
        aria-label={name}
        class={classes("variable", { observed })}
        style={{ left, top, width: NODE_WIDTH }}
      >
        <b title={name}>{name}</b>
        {states.map((state, index) => {
          const share =
            observed === undefined ? shares.get(name)?.[index] : Number(observed === state);
          return (
            <button
              key={state}
              type="button"
              aria-pressed={observed === state}
              onClick={() => onPick(name, state)}
            >
              <Meter
                name={state}
                share={share ?? 0}
                text={share === undefined ? "" : percent(share)}
              />
            </button>
          );
        })}
      </fieldset>
    );
  };
  return (
    <div ref={frame} class="scroll">
      <div class="network" style={{ width, height, zoom: String(scale) }}>
        <svg width={width} height={height} aria-hidden="true">
          <marker
            id="arrowhead"
            refX="4"
            markerWidth="8"
            markerHeight="8"
            markerUnits="userSpaceOnUse"
          >
            <path d="M0 0h8L4 7z" />
          </marker>
          {paths.map((path) => (
            <path
              key={path}
              class="arc"
              d={path}
              marker-end={markov ? undefined : "url(#arrowhead)"}
            />
          ))}
        </svg>
        {[...boxes.values()].map(node)}
      </div>
    </div>
  );
}
