// Builds a play one die at a time. The server lists one spelling for each position that a roll can
// lead to, so any order of steps is taken that ends in one of those positions.

export const BAR = 25;
export const OFF = 0;

/** Checkers by the mover's points. The opponent's bar is index 0, and their tray index 25. */
export interface Points {
  own: number[];
  other: number[];
}

export interface Turn extends Points {
  /** Those that are still to be played. */
  dice: number[];
}

export interface Step {
  from: number;
  to: number;
  after: Turn;
}

function moved({ own, other }: Points, from: number, to: number): Points {
  const next = { own: [...own], other: [...other] };
  const add = (counts: number[], point: number, change: number) => {
    counts[point] = (counts[point] ?? 0) + change;
  };
  add(next.own, from, -1);
  add(next.own, to, 1);
  if (to !== OFF && other[to] === 1) {
    add(next.other, to, -1);
    add(next.other, 0, 1);
  }
  return next;
}

/** The steps of a play such as "bar/22* 13/9(2)", as the server writes it. */
export function stepsOf(play: string): [from: number, to: number][] {
  const point = (name = "") => (name === "bar" ? BAR : name === "off" ? OFF : Number(name));
  return [...play.matchAll(/(\w+)\/(\w+)\*?(?:\((\d)\))?/g)].flatMap(([, from, to, times]) =>
    Array.from({ length: Number(times ?? 1) }, (): [number, number] => [point(from), point(to)]),
  );
}

function singleSteps(turn: Turn): Step[] {
  const { own, other, dice } = turn;
  const rearmost = own.findLastIndex((count) => count > 0);
  return [...new Set(dice)].flatMap((die) =>
    own.flatMap((count, from) => {
      if (count === 0 || from === OFF || (rearmost === BAR && from !== BAR)) return [];
      const to = Math.max(from - die, OFF);
      const canBearOff = rearmost <= 6 && (from === die || from === rearmost);
      if (to === OFF ? !canBearOff : (other[to] ?? 0) > 1) return [];
      const rest = dice.filter((_, index) => index !== dice.indexOf(die));
      return { from, to, after: { ...moved(turn, from, to), dice: rest } };
    }),
  );
}

const keyOf = ({ own, other }: Points) => `${own}/${other}`;

export class TurnRules {
  private readonly plays = new Map<string, string>();
  private readonly known = new Map<string, Step[]>();

  constructor(start: Points, legal: string[]) {
    for (const play of legal) {
      const end = stepsOf(play).reduce((points, [from, to]) => moved(points, from, to), start);
      this.plays.set(keyOf(end), play);
    }
  }

  /** The steps after which a legal play can still be finished. */
  steps(turn: Turn): Step[] {
    const key = `${keyOf(turn)}/${turn.dice}`;
    const steps =
      this.known.get(key) ??
      singleSteps(turn).filter(({ after }) => this.steps(after).length > 0 || this.play(after));
    this.known.set(key, steps);
    return steps;
  }

  /** The play that has been made, if it is complete. */
  play(turn: Turn) {
    return this.steps(turn).length === 0 ? this.plays.get(keyOf(turn)) : undefined;
  }
}
