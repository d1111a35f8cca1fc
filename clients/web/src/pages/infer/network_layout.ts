// Places a network's variables in rows, each below its parents.
import type { DescribeNetworkResponse_Variable as Variable } from "@proto/inference_pb";

export const NODE_WIDTH = 200;
const GAP = { across: 28, down: 48 };
// As the style sheet has them.
const HEIGHT = { frame: 42, state: 26 };

export interface Box {
  variable: Variable;
  left: number;
  top: number;
  height: number;
}

function rowsOf(variables: Variable[]) {
  const rows: Variable[][] = [];
  const placed = new Set<string>();
  for (let rest = variables; rest.length > 0; rest = rest.filter(({ name }) => !placed.has(name))) {
    const ready = rest.filter(({ parents }) => parents.every((name) => placed.has(name)));
    // A row of roots alone is long, so a root waits until a child of its needs it.
    const isNeeded = ({ parents, children }: Variable) =>
      parents.length > 0 ||
      children.length === 0 ||
      rest.some(
        (child) =>
          children.includes(child.name) &&
          child.parents.every((name) => placed.has(name) || ready.some((it) => it.name === name)),
      );
    const needed = ready.filter(isNeeded);
    const row = needed.length > 0 ? needed : ready.length > 0 ? ready : rest;
    for (const { name } of row) placed.add(name);
    rows.push(row);
  }
  return rows;
}

/** A Markov network has no parents, and goes in a square. */
function squareOf(variables: Variable[]) {
  const side = Math.ceil(Math.sqrt(variables.length));
  return Array.from({ length: side }, (_, row) => variables.slice(row * side, (row + 1) * side));
}

export function layOut(variables: Variable[], isMarkov: boolean) {
  const rows = isMarkov ? squareOf(variables) : rowsOf(variables);
  const pitch = NODE_WIDTH + GAP.across;
  const width = Math.max(0, ...rows.map((row) => row.length)) * pitch - GAP.across;
  const boxes = new Map<string, Box>();
  const pull = ({ parents }: Variable) =>
    parents.reduce((sum, name) => sum + (boxes.get(name)?.left ?? 0), 0) / parents.length || 0;
  let top = 0;
  for (const row of rows.filter(({ length }) => length > 0)) {
    const margin = (width + GAP.across - row.length * pitch) / 2;
    const heightOf = ({ states }: Variable) => HEIGHT.frame + HEIGHT.state * states.length;
    for (const [index, variable] of row.sort((a, b) => pull(a) - pull(b)).entries()) {
      boxes.set(variable.name, {
        variable,
        left: margin + index * pitch,
        top,
        height: heightOf(variable),
      });
    }
    top += Math.max(...row.map(heightOf)) + GAP.down;
  }
  return { boxes, width, height: top - GAP.down };
}
