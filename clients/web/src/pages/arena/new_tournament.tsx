import { Tournament_Format } from "@proto/arena_pb";
import { Button, Form, Select, TextField } from "@/ui/controls";
import { Card } from "@/ui/layout";
import { Failure } from "@/ui/status";
import { useStored } from "@/ui/stored";
import { useTask } from "@/ui/task";
import { useGames } from "../play/calls";
import { WORLDS } from "../worlds/worlds";
import { addressOf, arena } from "./calls";

const FORMATS = {
  "Round robin": Tournament_Format.ROUND_ROBIN,
  Swiss: Tournament_Format.SWISS,
  Gauntlet: Tournament_Format.GAUNTLET,
  Melee: Tournament_Format.MELEE,
};

const START = {
  name: "",
  game: "connect4",
  format: "Round robin" as keyof typeof FORMATS,
  rounds: "",
  players: "1, 3",
  moveSeconds: "30",
  bankSeconds: "300",
};

function numberIn(text: string, field: string) {
  const value = Number(text.replace(",", "."));
  if (!(value >= 0)) throw new Error(`${field} takes a number, not '${text}'.`);
  return value;
}

const wishOf = (form: typeof START) => ({
  name: form.name.trim(),
  game: { game: form.game },
  format: FORMATS[form.format],
  rounds: Math.round(numberIn(form.rounds, "Rounds")),
  moveSeconds: numberIn(form.moveSeconds, "Seconds a move"),
  bankSeconds: form.bankSeconds.trim() ? numberIn(form.bankSeconds, "Bank") : undefined,
  entrants: (form.players.match(/[^\s,;]+/g) ?? []).map((word) => ({
    builtIn: /^\d+$/.test(word) ? { level: Number(word) } : { algorithm: word },
  })),
});

export function NewTournament() {
  const [form, update] = useStored("arena", START);
  const names = useGames().flatMap(({ name, levels }) => (levels ? name : []));
  const creating = useTask<void>();
  const create = () =>
    creating.run(async (signal) => {
      const { name } = await arena.createTournament({ tournament: wishOf(form) }, { signal });
      update({ name: "" });
      location.hash = addressOf(name);
    });
  // A world has players and a format of its own.
  const pickGame = (game: string) => {
    if (WORLDS[game] !== WORLDS[form.game])
      update({ players: WORLDS[game]?.players.join(", ") ?? START.players });
    update({ game, format: form.format === "Melee" && !WORLDS[game] ? START.format : form.format });
  };
  const field = (label: string, key: keyof typeof START, placeholder: string, help?: string) => (
    <TextField
      label={label}
      help={help}
      placeholder={placeholder}
      value={form[key]}
      onChange={(text) => update({ [key]: text })}
    />
  );
  return (
    <Card title="A new tournament">
      <Form onSubmit={create}>
        {field("Name", "name", "made up")}
        <Select
          label="Game"
          choices={names.length > 0 ? [...names, ...Object.keys(WORLDS)] : [form.game]}
          value={form.game}
          onChange={pickGame}
        />
        <Select
          label="Format"
          choices={Object.keys(FORMATS).filter((format) => format !== "Melee" || WORLDS[form.game])}
          value={form.format}
          onChange={(format) => update({ format: format as keyof typeof FORMATS })}
        />
        {field("Rounds", "rounds", "default")}
        {field("Built-in players", "players", "none", "Levels or names, such as 1, 3, mcts")}
        {field("Seconds a move", "moveSeconds", "1")}
        {field("Bank", "bankSeconds", "30", "Seconds that a side may take beyond that in a game")}
        <Button type="submit" kind="primary" disabled={creating.isRunning}>
          Create
        </Button>
      </Form>
      <Failure task={creating} />
    </Card>
  );
}
