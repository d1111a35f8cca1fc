// Numbers and outcomes in words.
import { Outcome } from "@proto/common_pb";

const SHORT = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });
const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

export function number(value: number | bigint) {
  const size = Math.abs(Number(value));
  if (size > 0 && size < 1e-4) return Number(value).toExponential(2);
  return (size >= 1000 ? WHOLE : SHORT).format(size === 0 ? 0 : value);
}

/** Never rounds to 0% or 100%, which mean "impossible" and "certain". */
export function percent(share: number) {
  if (share > 0 && share < 0.0005) return "<0.1%";
  if (share >= 0.9995 && share < 1 - 1e-12) return ">99.9%";
  return `${(100 * share).toFixed(1)}%`;
}

export const seconds = (time = 0) =>
  time < 1 ? `${(time * 1000).toFixed(time < 0.01 ? 1 : 0)} ms` : `${time.toFixed(1)} s`;

export const counted = (count: number | bigint, noun: string) =>
  `${number(count)} ${noun}${Number(count) === 1 ? "" : "s"}`;

/** "OUT_OF_TIME" as "Out of time". */
export const sentence = (name = "") =>
  name.charAt(0).toUpperCase() + name.slice(1).toLowerCase().replaceAll("_", " ");

export const isSolved = (outcome: Outcome) =>
  outcome === Outcome.SOLVED || outcome === Outcome.SOLVED_OPTIMALLY;

export const isRefuted = (outcome: Outcome) => outcome === Outcome.UNSOLVABLE;

export const outcomeText = (outcome: Outcome) => sentence(Outcome[outcome]);

/** The items of a typed list, which stand between commas or semicolons. */
export const listIn = (text = "") => text.split(/[,;]/).flatMap((item) => item.trim() || []);

export const range = (length: number) => Array.from({ length }, (_, index) => index);
