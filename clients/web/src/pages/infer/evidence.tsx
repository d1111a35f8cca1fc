// What the pages for Bayesian and decision networks say of evidence.
import type { Outcome } from "@proto/common_pb";
import { option } from "@/api/commands";
import { isRefuted } from "@/ui/format";
import { Notice } from "@/ui/layout";
import { Unsolved } from "@/ui/status";

export type Evidence = { variable: string; state: string }[];

export const evidenceWords = (evidence: Evidence) =>
  evidence.flatMap(({ variable, state }) => option("given", `${variable}=${state}`));

/** Why a query has no answer, if it has none. */
export const Unanswered = ({ outcome, remark }: { outcome: Outcome; remark: string }) =>
  isRefuted(outcome) ? (
    <Notice tone="bad">This evidence is impossible.</Notice>
  ) : (
    <Unsolved outcome={outcome} why={remark} />
  );
