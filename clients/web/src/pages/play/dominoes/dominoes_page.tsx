import type { GameState } from "@proto/games_pb";
import { Button, Checkbox } from "@/ui/controls";
import { counted } from "@/ui/format";
import { Card, Empty, Figures } from "@/ui/layout";
import { SameCall } from "@/ui/same_call";
import { Failure, Status } from "@/ui/status";
import { StepList } from "@/ui/step_list";
import { useStored } from "@/ui/stored";
import { moveCall } from "../calls";
import { useHint } from "../hint";
import { LevelSelect } from "../level_select";
import { Recovery } from "../recovery";
import { Beliefs } from "./beliefs";
import { DominoTable, nameOf } from "./table";
import { at, turnsOf, USER, useMatch } from "./use_match";

function scoresOf(view: GameState | undefined) {
  const [ours = 0, theirs = 0, target = 100] =
    view?.rows.at(-1)?.cells.map(({ count }) => count) ?? [];
  return { ours, theirs, target };
}

function headline(view: GameState) {
  if (view.payoff !== undefined) return view.payoff > 0 ? "Your team wins" : "The opponents win";
  if (!view.automatic) return view.toMove === USER ? "Your turn" : `${nameOf(view.toMove)}'s turn`;
  // A position starts with the scores before its hand.
  const [, oursBefore = 0, theirsBefore = 0] =
    /^(\d+):(\d+)/.exec(view.position)?.map(Number) ?? [];
  const { ours, theirs } = scoresOf(view);
  if (ours > oursBefore) return `Your team scores ${counted(ours - oursBefore, "point")}`;
  if (theirs > theirsBefore)
    return `The opponents score ${counted(theirs - theirsBefore, "point")}`;
  return "Nobody scores";
}

function Turns({ view }: { view: GameState | undefined }) {
  const turns = view ? turnsOf(view) : [];
  return (
    <Card title="This hand">
      {turns.length === 0 && <Empty>No tile has been played.</Empty>}
      <StepList items={turns} step={turns.length}>
        {({ seat, move }) => (
          <>
            <span class="mover muted">{nameOf(seat)}</span>
            <code>{move}</code>
          </>
        )}
      </StepList>
    </Card>
  );
}

export default function DominoesPage() {
  const match = useMatch();
  const { view, legal, moving, described } = match;
  const [{ showsBeliefs }, update] = useStored("play/dominoes/shown", { showsBeliefs: false });
  const position = at(view?.position ?? "");
  const { hinting, ask } = useHint(position, view);
  const hint = legal.length > 0 ? hinting.result : undefined;
  const isInHand = view?.toMove && !view.automatic;
  const { ours, theirs, target } = scoresOf(view);

  return (
    <div class="columns board-first">
      <div class="stack">
        <Card
          title={<h2 aria-live="polite">{view ? headline(view) : "Dealing"}</h2>}
          actions={
            <>
              <Recovery described={described} moving={moving} onGoOn={match.goOn} />
              {match.nextHand && (
                <Button kind="primary" onClick={match.nextHand}>
                  Next hand
                </Button>
              )}
              <Button icon="bulb" disabled={legal.length === 0} onClick={ask}>
                Hint
              </Button>
            </>
          }
        >
          <Failure task={described} />
          <Status task={moving} doing="Playing" />
          <Status task={hinting} doing="Looking for a hint" />
          {view && <DominoTable view={view} legal={legal} hint={hint} onMove={match.play} />}
          <p class="muted small centred" aria-live="polite">
            {hint
              ? `Hint: ${hint}`
              : "Pick a ringed tile. The team that goes out scores the others' pips."}
          </p>
        </Card>
        {showsBeliefs && isInHand && <Beliefs view={view.position} />}
      </div>
      <div class="stack">
        <Card>
          <Figures
            figures={{
              "You and partner": `${ours}`,
              "East and West": `${theirs}`,
              "To win": `${target}`,
            }}
          />
          <div class="toolbar">
            <LevelSelect game="dominoes" value={match.level} onChange={match.setLevel} />
            <Button onClick={match.restart}>New match</Button>
            <Checkbox
              label="Show who holds what"
              value={showsBeliefs}
              onChange={(showsBeliefs) => update({ showsBeliefs })}
            />
          </div>
        </Card>
        <Turns view={view} />
        {view && (
          <SameCall title="A move in this position" call={moveCall(position, match.level)} />
        )}
      </div>
    </div>
  );
}
