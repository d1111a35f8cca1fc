// A plan as the changes that its steps make, from the trace of its validation.
import type { Trace } from "@proto/common_pb";

export interface WalkStep {
  action: string;
  added: string[];
  deleted: string[];
}

export interface Walk {
  /** The atoms that are true at first. */
  start: string[];
  steps: WalkStep[];
  /** Whether later steps are left out. */
  isCut: boolean;
}

export function walkOf(start: string[], trace: Trace | undefined): Walk {
  const steps: WalkStep[] = [];
  for (const { kind, subject } of trace?.steps ?? []) {
    if (kind === "step") steps.push({ action: subject, added: [], deleted: [] });
    else steps.at(-1)?.[kind === "add" ? "added" : "deleted"].push(subject);
  }
  if (trace?.truncated) steps.pop();
  return { start, steps, isCut: trace?.truncated ?? false };
}

/** The true atoms of a state, by their predicates. */
export class Facts {
  private readonly byPredicate = new Map<string, string[][]>();

  constructor(readonly atoms: string[]) {
    for (const atom of atoms) {
      const [predicate = "", ...objects] = atom.slice(1, -1).split(" ");
      if (!this.byPredicate.has(predicate)) this.byPredicate.set(predicate, []);
      this.byPredicate.get(predicate)?.push(objects);
    }
  }

  /** The arguments of the atoms of these predicates. */
  of(...predicates: string[]) {
    return predicates.flatMap((predicate) => this.byPredicate.get(predicate) ?? []);
  }

  /** Only the first argument of each. */
  firsts(...predicates: string[]) {
    return this.of(...predicates).map(([first = ""]) => first);
  }
}

/** Calls `visit` with the first state and each later one, up to that after `steps` steps. */
export function replay(walk: Walk, steps: number, visit?: (facts: Facts) => void) {
  const atoms = new Set(walk.start);
  visit?.(new Facts([...atoms]));
  for (const { added, deleted } of walk.steps.slice(0, steps)) {
    for (const atom of deleted) atoms.delete(atom);
    for (const atom of added) atoms.add(atom);
    visit?.(new Facts([...atoms]));
  }
  return new Facts([...atoms]);
}
