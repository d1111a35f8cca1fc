// A game tree as far as a search has come with it.
import type { Trace_Step } from "@proto/common_pb";
import { type GameState, type TreeNode, TreeNode_Kind } from "@proto/games_pb";
import { classes } from "@/ui/classes";
import { number } from "@/ui/format";
import type { DrawnNode } from "@/ui/tree_drawing";

const BOUNDS: Record<number, string> = {
  [TreeNode_Kind.AT_LEAST]: "≥ ",
  [TreeNode_Kind.AT_MOST]: "≤ ",
};
const INNER = ["max", "min", "chance"];

/** Names the entries of a walk through a tree by their paths from the root. */
function pathFinder() {
  const path = [""];
  return (depth: number, name: string) => {
    path.length = Math.max(depth, 1);
    if (depth > 0) path.push(`${path.at(-1)}\n${name}`);
    return path.at(-1) ?? "";
  };
}

/** What the search knows of each node that it has reached: a value, "pruned", or nothing yet. */
export interface Findings {
  values: Map<string, string>;
  present?: string;
}

export function findingsAtEnd(nodes: TreeNode[]): Findings {
  const pathOf = pathFinder();
  const entries = nodes.map(({ depth, move, kind, value }) => {
    const text = kind === TreeNode_Kind.PRUNED ? "pruned" : (BOUNDS[kind] ?? "") + number(value);
    return [pathOf(depth, move), text] as const;
  });
  return { values: new Map(entries) };
}

export function findingsAfter(steps: Trace_Step[]): Findings {
  const pathOf = pathFinder();
  const findings: Findings = { values: new Map([["", ""]]) };
  for (const { kind, depth, subject, detail } of steps) {
    findings.present = pathOf(depth, subject);
    const value = detail.replace("<=", "≤").replace(">=", "≥").replace("= ", "");
    findings.values.set(
      findings.present,
      kind === "prune" ? "pruned" : kind === "value" ? value : "",
    );
  }
  return findings;
}

/** `state` has a row for each node, in preorder, whose count is its depth. */
export function drawnTree(state: GameState, { values, present }: Findings): DrawnNode[] {
  const pathOf = pathFinder();
  const ancestors: { index: number; isPruned: boolean }[] = [];
  return state.rows
    .flatMap(({ cells }) => cells)
    .map(({ name, piece, count: depth }, index) => {
      const path = pathOf(depth, name);
      const found = values.get(path);
      const parent = ancestors[depth - 1];
      const isPruned = found === "pruned" || (parent?.isPruned ?? false);
      ancestors[depth] = { index, isPruned };
      const isInner = INNER.includes(piece);
      return {
        parent: parent?.index ?? -1,
        edge: /^\d+$/.test(name) ? "" : name,
        caption: isInner ? piece : undefined,
        text: isInner ? (!isPruned && found) || "?" : piece,
        look: classes(isInner ? piece : "leaf", {
          pruned: isPruned,
          unvisited: !isPruned && found === undefined,
          present: path === present,
        }),
      };
    });
}
