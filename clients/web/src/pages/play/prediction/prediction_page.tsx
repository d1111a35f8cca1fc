import { AlgorithmSelect, useAlgorithms } from "@/ui/catalog";
import { Button, Select } from "@/ui/controls";
import { range } from "@/ui/format";
import { useKeys } from "@/ui/keys";
import { Card, Figures } from "@/ui/layout";
import { SameCall } from "@/ui/same_call";
import { Status } from "@/ui/status";
import { SquareGrid } from "../square";
import { Guesses } from "./guesses";
import { CONTESTS, type Contest, type Throws, throwText, useThrows } from "./use_throws";
import "./prediction.css";

const COLUMNS = [..."ABCD"];
const MOST_ROUNDS_SHOWN = 20;

function headline({ contest, outlook }: Throws) {
  const last = outlook?.rounds.at(-1);
  if (!outlook || !last) return "Lyceum has chosen. Your throw";
  const { now, before } = outlook;
  const result =
    now.wins > before.wins ? "Lyceum wins" : now.losses > before.losses ? "You win" : "A draw";
  return `${result}: your ${throwText(contest, last.own)}, its ${throwText(contest, last.answer)}`;
}

function Signs({ match }: { match: Throws }) {
  const throws = Object.entries(CONTESTS[match.contest].throws);
  useKeys(Object.fromEntries(throws.map(([sign]) => [sign.toLowerCase(), () => match.play(sign)])));
  return (
    <div class="signs">
      {throws.map(([sign, name]) => (
        <Button key={sign} onClick={() => match.play(sign)}>
          {name}
        </Button>
      ))}
    </div>
  );
}

function Cells({ match: { contest, throws, outlook, play } }: { match: Throws }) {
  const last = throws.at(-1);
  const gap = (a: string, b: string, place: number) =>
    Math.abs(a.charCodeAt(place) - b.charCodeAt(place));
  const isOpen = (cell: string) =>
    contest !== "walk" || !last || gap(cell, last, 0) + gap(cell, last, 1) === 1;
  const rows = range(COLUMNS.length).map((row) =>
    COLUMNS.map((column) => `${column}${row + 1}`).map((cell) => ({
      label: cell,
      looks: { last: cell === last, named: cell === outlook?.rounds.at(-1)?.answer },
      onClick: isOpen(cell) && (() => play(cell)),
      children: cell,
    })),
  );
  return (
    <div class="table-top">
      <SquareGrid look="plain-squares cells" rows={rows} />
    </div>
  );
}

function Rounds({ rounds }: { rounds: { own: string; answer: string }[] }) {
  const latest = rounds.slice(-MOST_ROUNDS_SHOWN).reverse();
  const row = (name: string, side: "own" | "answer") => (
    <tr>
      <th scope="row">{name}</th>
      {range(MOST_ROUNDS_SHOWN).map((index) => (
        <td key={index}>{latest[index]?.[side]}</td>
      ))}
    </tr>
  );
  return (
    <div class="scroll">
      <table class="rounds">
        <caption class="muted small">The latest rounds, the newest first</caption>
        <tbody>
          {row("You", "own")}
          {row("Lyceum", "answer")}
        </tbody>
      </table>
    </div>
  );
}

export default function PredictionPage() {
  const match = useThrows();
  const { contest, outlook, predicted } = match;
  const { wins = 0, draws = 0, losses = 0 } = outlook?.now ?? {};
  const drawn: Record<string, string> = contest === "rps" ? { Drawn: `${draws}` } : {};
  return (
    <>
      <div class="toolbar">
        <Select
          label="Game"
          choices={Object.entries(CONTESTS).map(([name, { title }]) => [name, title] as const)}
          value={contest}
          onChange={(name) => match.restart({ contest: name as Contest })}
        />
        <AlgorithmSelect
          label="Predictor"
          algorithms={useAlgorithms("throw-predictor")}
          value={match.predictor}
          onChange={(predictor) => match.restart({ predictor })}
        />
        <Button onClick={() => match.restart()}>New match</Button>
      </div>
      <div class="columns">
        <Card
          title={<h2 aria-live="polite">{headline(match)}</h2>}
          actions={predicted.error && <Button onClick={predicted.refresh}>Try again</Button>}
        >
          <Status task={predicted} doing="Predicting" />
          <Figures figures={{ "You won": `${losses}`, ...drawn, "Lyceum won": `${wins}` }} />
          {contest === "grid" || contest === "walk" ? (
            <Cells match={match} />
          ) : (
            <Signs match={match} />
          )}
          <p class="muted small centred">{CONTESTS[contest].help}</p>
          {!!outlook?.rounds.length && <Rounds rounds={outlook.rounds} />}
        </Card>
        <div class="stack">
          <Guesses match={match} />
          <SameCall call={match.call} />
        </div>
      </div>
    </>
  );
}
