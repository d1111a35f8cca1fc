// Each predictor's guess, confidence and record.
import { useState } from "preact/hooks";
import { Checkbox } from "@/ui/controls";
import { percent } from "@/ui/format";
import { Badge, Card, Meter, Table } from "@/ui/layout";
import { type Throws, throwText } from "./use_throws";

/** The guesses are those for the last round, unless the user asks for the coming one's. */
export function Guesses({ match: { contest, outlook } }: { match: Throws }) {
  const [showsNext, showNext] = useState(false);
  const thrown = outlook?.rounds.at(-1)?.own;
  const shown = showsNext ? outlook?.now : thrown ? outlook?.before : undefined;
  const rows = (outlook?.now.guesses ?? []).map(({ predictor, hits, guesses }, index) => {
    const { guess = "", confidence = 0 } = shown?.guesses[index] ?? {};
    return { predictor, hits, guesses, guess, confidence };
  });
  return (
    <Card
      title="The predictors"
      actions={<Checkbox label="Show the next guesses" value={showsNext} onChange={showNext} />}
    >
      <div class="guesses">
        <Table
          rows={rows}
          columns={{
            Predictor: ({ predictor }) =>
              predictor === shown?.followed ? <b>{predictor} ←</b> : predictor,
            [showsNext ? "Next guess" : "Last guess"]: ({ guess }) =>
              guess && (
                <Badge tone={!showsNext && guess === thrown ? "good" : "plain"}>
                  {throwText(contest, guess)}
                </Badge>
              ),
            Confidence: ({ guess, confidence }) =>
              guess && <Meter name="" share={confidence} text={percent(confidence)} />,
            Right: ({ hits, guesses }) => `${hits} of ${guesses}`,
          }}
        />
      </div>
      {shown && (
        <p class="muted small">
          Lyceum {showsNext ? "will pick" : "picked"} {throwText(contest, shown.next)},{" "}
          {shown.followed === "random" ? "at random" : `by ${shown.followed}`}
          {shown.secondGuesses > 0 && ", supposing that you see through it"}.
        </p>
      )}
    </Card>
  );
}
