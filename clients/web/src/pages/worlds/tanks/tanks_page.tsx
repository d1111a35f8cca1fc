import { type RunBattleResponse_Row as Row, TankService } from "@proto/tanks_pb";
import { clientOf } from "@/api/client";
import { callOf, option } from "@/api/commands";
import { useAlgorithms } from "@/ui/catalog";
import { Button, Select } from "@/ui/controls";
import { counted, number, range, sentence } from "@/ui/format";
import { Card, Table } from "@/ui/layout";
import { Player } from "@/ui/player";
import { SameCall } from "@/ui/same_call";
import { Status, Unsolved } from "@/ui/status";
import { useStored } from "@/ui/stored";
import { useQuery } from "@/ui/task";
import { TANKS } from "../worlds";
import { Field } from "./field";

const COPIES = range(4).map(String);
const MOST_OFFERED_ROUNDS = 20;

const whole = (points: number) => number(Math.round(points));
const withBonus = (points: number, bonus: number) => `${whole(points)} + ${whole(bonus)}`;

const COLUMNS: Record<string, (row: Row) => string | number> = {
  Rank: ({ rank }) => rank,
  Bot: ({ bot }) => bot,
  Total: ({ total }) => whole(total),
  Survival: (row) => withBonus(row.survival, row.lastSurvivor),
  Bullets: (row) => withBonus(row.bulletDamage, row.bulletBonus),
  Ramming: (row) => withBonus(row.ramDamage, row.ramBonus),
  "1st, 2nd, 3rd": ({ firsts, seconds, thirds }) => `${firsts}, ${seconds}, ${thirds}`,
};

export default function TanksPage() {
  const [form, update] = useStored("worlds/tanks", {
    copies: {} as Record<string, string>,
    rounds: 10,
    shown: 1,
    seed: 1,
  });
  const { copies, rounds, seed } = form;
  const shown = Math.min(form.shown, rounds);
  const helps = useAlgorithms("tank-bot");
  const bots = TANKS.players.flatMap((name) => range(Number(copies[name] ?? 1)).map(() => name));
  const request = { bots, rounds, run: { seed: BigInt(seed) } };
  const film = [bots, shown, seed].join();
  const battle = useQuery(
    async (signal) => {
      if (bots.length === 0) throw new Error("A battle needs at least two tanks.");
      const wish = { ...request, replayRound: shown };
      return { ...(await clientOf(TankService).runBattle(wish, { signal })), film };
    },
    [film, rounds],
  );
  const reply = battle.result;
  const call = callOf(TankService.method.runBattle, request, [
    "tanks",
    ...bots,
    ...option("rounds", rounds),
    ...option("seed", seed),
  ]);
  return (
    <>
      <div class="toolbar">
        {TANKS.players.map((name) => (
          <Select
            key={name}
            label={`${sentence(name)}s`}
            choices={COPIES}
            value={copies[name] ?? "1"}
            onChange={(count) => update({ copies: { ...copies, [name]: count } })}
          />
        ))}
        <Select
          label="Rounds"
          choices={["1", "10", "100", "1000"]}
          value={String(rounds)}
          onChange={(text) => update({ rounds: Number(text) })}
        />
        <Select
          label="Show round"
          choices={range(Math.min(rounds, MOST_OFFERED_ROUNDS)).map((index) => String(index + 1))}
          value={String(shown)}
          onChange={(text) => update({ shown: Number(text) })}
        />
        <Button onClick={() => update({ seed: seed + 1 })}>Another battle</Button>
      </div>
      <Status task={battle} doing="Fighting" />
      <div class="columns">
        {reply && (
          <Card>
            <Player
              key={reply.film}
              label="Replay"
              last={reply.frames.length - 1}
              rate={TANKS.rate}
            >
              {(tick) =>
                reply.frames[tick] && <Field frame={reply.frames[tick]} names={reply.names} />
              }
            </Player>
          </Card>
        )}
        <div class="stack">
          {reply && (
            <Card title={`Results of ${counted(reply.rounds, "round")}`}>
              <Unsolved outcome={reply.outcome} />
              <Table rows={reply.rows} columns={COLUMNS} />
              <p class="muted small">
                After each + is the bonus for being the last survivor, or for destroying a tank.
              </p>
            </Card>
          )}
          <Card title="The bots">
            {helps.map(({ name, help }) => (
              <p key={name}>
                <b>{sentence(name)}.</b> {help}.
              </p>
            ))}
            <p class="muted small">
              Your own can fight them in <a href="#/arena/all">the arena</a>.
            </p>
          </Card>
          <SameCall call={call} />
        </div>
      </div>
    </>
  );
}
