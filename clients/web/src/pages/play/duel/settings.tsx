// Which game is played, and against whom.
import { Button, Select } from "@/ui/controls";
import { sentence } from "@/ui/format";
import { Failure } from "@/ui/status";
import { useQuery } from "@/ui/task";
import { useGame } from "../calls";
import { LevelSelect } from "../level_select";
import { listModels, modelText } from "../models";
import type { Duel } from "./use_duel";

function Opponent({ duel: { game, options, model, setModel } }: { duel: Duel }) {
  const list = useQuery((signal) => listModels(game.name, signal), []);
  // The chosen one stays in the list even if it was deleted since.
  const all = [...(list.result ?? []), ...(model ? [model] : [])];
  const models = new Map(all.map((it) => [modelText(it), it]));
  return (
    <>
      <div class="toolbar">
        <Select
          label="Opponent"
          choices={[["", "Lyceum's own"], ...models.keys()]}
          value={model ? modelText(model) : ""}
          onChange={(text) => setModel(models.get(text))}
        />
        <a class="button quiet" href="#/play/training">
          Train your own
        </a>
      </div>
      {model && game.refusesModel?.(options) && (
        <p class="muted small">{game.refusesModel(options)} Here Lyceum's own plays.</p>
      )}
      <Failure task={list} />
    </>
  );
}

export function Settings({ duel }: { duel: Duel }) {
  const { game } = duel;
  const sides = game.players.map((name) => [name, sentence(name)] as const);
  const isTrainable = useGame(game.name)?.trainable;
  return (
    <>
      <div class="toolbar">
        {game.Options && <game.Options options={duel.options} onChange={duel.setOptions} />}
        <LevelSelect game={game.name} value={duel.level} onChange={duel.setLevel} />
        <Select label="You play" choices={sides} value={duel.side} onChange={duel.setSide} />
        <Button onClick={duel.restart}>New game</Button>
      </div>
      {isTrainable && <Opponent duel={duel} />}
    </>
  );
}
