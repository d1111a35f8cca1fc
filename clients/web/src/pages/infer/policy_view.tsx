// A policy with its values: as a grid of arrows, or else as a table.
import type { MdpPolicy } from "@proto/mdp_pb";
import { classes } from "@/ui/classes";
import { number, range } from "@/ui/format";
import { Table } from "@/ui/layout";
import "./policy_view.css";

const ANGLES: Record<string, number> = { N: 0, E: 90, S: 180, W: 270 };
const MOST_CELLS = 2500;
const MOST_ROWS = 500;

interface Props {
  policy: MdpPolicy;
  /** Those of an earlier iteration, which are shown without arrows. */
  earlierValues?: number[];
}

export function PolicyView({ policy, earlierValues }: Props) {
  const values = earlierValues ?? policy.values;
  const actionOf = (state: number) => policy.actions[policy.choices[state] ?? 0] ?? "";
  if (policy.columns === 0 || policy.cells.length > MOST_CELLS) {
    return (
      <>
        <Table
          rows={range(Math.min(values.length, MOST_ROWS))}
          columns={{
            State: (state) => policy.states[state],
            Action: (state) => (earlierValues ? "" : actionOf(state)),
            [policy.costs ? "Cost" : "Value"]: (state: number) => number(values[state] ?? 0),
          }}
        />
        {values.length > MOST_ROWS && (
          <p class="muted small">
            The first {MOST_ROWS} of {number(values.length)} states.
          </p>
        )}
      </>
    );
  }

  const largest = Math.max(...policy.values.map(Math.abs), 1e-9);
  const cell = (state: number, index: number) => {
    if (state < 0) return <div key={index} class="cell solid" />;
    const value = values[state] ?? 0;
    const action = actionOf(state);
    const share = `${42 * Math.min(Math.abs(value) / largest, 1)}%`;
    return (
      <div
        key={index}
        class={classes("cell", { right: value >= 0, wrong: value < 0, exit: action === "end" })}
        style={{ "--share": share }}
        title={policy.states[state]}
      >
        {action in ANGLES && !earlierValues && (
          <svg
            class="icon"
            viewBox="0 0 24 24"
            role="img"
            aria-label={action}
            style={{ rotate: `${ANGLES[action]}deg` }}
          >
            <path d="M12 20V4M6 10l6-6 6 6" />
          </svg>
        )}
        {Math.abs(value) < 10 ? value.toFixed(policy.columns > 8 ? 1 : 3) : value.toFixed(0)}
      </div>
    );
  };
  return (
    <div class="scroll">
      <div class="grid-world" style={{ "--columns": policy.columns }}>
        {policy.cells.map(cell)}
      </div>
    </div>
  );
}
