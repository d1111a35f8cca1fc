// A tournament's standings and games.
import { Role } from "@proto/accounts_pb";
import { type Standings, Tournament_Format, Tournament_State } from "@proto/arena_pb";
import { useContext, useState } from "preact/hooks";
import { UserContext } from "@/shell/user";
import { Button, Checkbox, Select } from "@/ui/controls";
import { saveFile } from "@/ui/files";
import { counted, number, sentence } from "@/ui/format";
import { Badge, Card, Empty, Table } from "@/ui/layout";
import { Failure } from "@/ui/status";
import { usePolling, useQuery, useTask } from "@/ui/task";
import { WORLDS } from "../worlds/worlds";
import {
  addressOf,
  allRecords,
  arena,
  hasEnded,
  resultText,
  sidesText,
  standingsCsv,
} from "./calls";
import { Replay } from "./replay";
import { Seat } from "./seat";

const EXTENSIONS: Record<string, string> = { checkers: "pdn", go: "sgf" };

const StandingsTable = ({ rows, isMelee }: Pick<Standings, "rows"> & { isMelee: boolean }) =>
  rows.length === 0 ? (
    <Empty>Nobody has entered yet.</Empty>
  ) : (
    <Table
      rows={rows}
      columns={{
        Rank: ({ rank }) => rank || "",
        Entrant: ({ entrant }) => entrant,
        Points: ({ points }) => number(points),
        [isMelee ? "First, between, last" : "Won, drawn, lost"]: ({ wins, draws, losses }) =>
          `${wins}, ${draws}, ${losses}`,
        Forfeits: ({ forfeits }) => forfeits || "",
        Rating: ({ games, rating, ratingMargin }) =>
          games ? `${Math.round(rating)} ± ${Math.round(ratingMargin)}` : "",
      }}
    />
  );

function Games({ name, standings }: { name: string; standings: Standings }) {
  const [entrant, setEntrant] = useState("");
  const [live, setLive] = useState(false);
  const [pageSize, setPageSize] = useState(50);
  const listing = useQuery(
    (signal) => arena.listArenaGames({ tournament: name, entrant, live, pageSize }, { signal }),
    [entrant, live, pageSize, standings.finishedGames, standings.games],
  );
  usePolling(listing, !hasEnded(standings.tournament) && 2000);
  const entrants = standings.rows.map((row) => row.entrant).sort();
  return (
    <Card title="Games">
      <div class="row">
        <Select
          label="Of"
          choices={[["", "Everyone"], ...entrants]}
          value={entrant}
          onChange={setEntrant}
        />
        <Checkbox label="Being played" value={live} onChange={setLive} />
      </div>
      <Failure task={listing} />
      <Table
        rows={listing.result?.games ?? []}
        columns={{
          Game: (game) => <a href={addressOf(name, game.number)}>Game {game.number}</a>,
          Round: ({ round }) => round,
          Sides: sidesText,
          Result: resultText,
        }}
      />
      {listing.result?.nextPageToken &&
        (pageSize < 1000 ? (
          <Button onClick={() => setPageSize(4 * pageSize)}>More</Button>
        ) : (
          <p class="muted small">Pick an entrant to see later games.</p>
        ))}
    </Card>
  );
}

export function TournamentView({ name, game }: { name: string; game: number }) {
  const user = useContext(UserContext);
  const request = { tournament: name };
  const reading = useQuery((signal) => arena.getStandings(request, { signal }), []);
  const standings = reading.result;
  const tournament = standings?.tournament;
  usePolling(reading, !hasEnded(tournament) && 1000);
  // Sitting down takes the place from a bot of the same name, so it needs a click.
  const [isSeated, setSeated] = useState(false);
  const acting = useTask<unknown>();
  const act = (work: (signal: AbortSignal) => Promise<unknown>) => () =>
    acting.run((signal) => work(signal).then(reading.refresh));
  if (!standings || !tournament) return <Failure task={reading} />;

  const rules = tournament.game?.game ?? "";
  const isOpen = tournament.state === Tournament_State.OPEN;
  const hasEntered = tournament.entrants.some((entrant) => entrant.name === user.name);
  const maySit = !WORLDS[rules] && !isSeated && (isOpen || (hasEntered && !hasEnded(tournament)));
  const manages = user.role >= Role.STAFF || user.name === tournament.owner;
  const sit = act(() => arena.enter(request).then(() => setSeated(true)));
  const saveGames = act(async (signal) =>
    saveFile(`${name}.${EXTENSIONS[rules] ?? "txt"}`, await allRecords(name, signal)),
  );
  const facts = [
    rules,
    sentence(Tournament_Format[tournament.format]),
    `${tournament.moveSeconds} s a move and ${tournament.bankSeconds} s in the bank`,
    !isOpen && `${standings.finishedGames} of ${counted(standings.games, "game")} played`,
    tournament.seed !== undefined && `seed ${tournament.seed}`,
  ];
  return (
    <>
      <div class="row">
        <a href="#/arena/all">All tournaments</a>
        <h2>{name}</h2>
        <Badge tone={hasEnded(tournament) ? "plain" : "good"}>
          {sentence(Tournament_State[tournament.state])}
        </Badge>
        <span class="muted spacer">{facts.filter(Boolean).join(" · ")}</span>
        {maySit && <Button onClick={sit}>Play by hand</Button>}
        {manages && isOpen && (
          <Button kind="primary" onClick={act(() => arena.startTournament(request))}>
            Start
          </Button>
        )}
        {manages && !hasEnded(tournament) && (
          <Button
            onClick={act(async () => confirm(`End ${name} now?`) && arena.stopTournament(request))}
          >
            Stop
          </Button>
        )}
      </div>
      <Failure task={acting} />
      <div class="columns">
        <div class="stack">
          {isSeated && <Seat tournament={name} game={rules} />}
          {game > 0 && <Replay key={game} tournament={name} game={rules} number={game} />}
          <Card
            title="Standings"
            actions={
              <>
                <Button
                  icon="download"
                  onClick={() => saveFile(`${name}.csv`, standingsCsv(standings))}
                >
                  CSV
                </Button>
                <Button
                  icon="download"
                  onClick={saveGames}
                  disabled={standings.finishedGames === 0}
                >
                  Games
                </Button>
              </>
            }
          >
            <StandingsTable
              rows={standings.rows}
              isMelee={tournament.format === Tournament_Format.MELEE}
            />
          </Card>
        </div>
        {isOpen ? (
          <Card title="Enter a bot">
            <p>
              In Python, derive a class from <code>lyceum.Bot</code>, and call{" "}
              <code>MyBot().play("{name}")</code>.
            </p>
          </Card>
        ) : (
          <Games name={name} standings={standings} />
        )}
      </div>
    </>
  );
}
