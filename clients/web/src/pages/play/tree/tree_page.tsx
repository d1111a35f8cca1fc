import gamble from "@examples/tree/gamble.json";
import pruning from "@examples/tree/pruning.txt";
import { type ChooseMoveResponse, GameService, type GameState } from "@proto/games_pb";
import { callOf, option } from "@/api/commands";
import { example } from "@/api/input";
import { AlgorithmSelect, useAlgorithms } from "@/ui/catalog";
import { Editor } from "@/ui/editor";
import { dataLanguage } from "@/ui/editor_theme";
import { ExampleSelect } from "@/ui/example_select";
import { counted } from "@/ui/format";
import { Card } from "@/ui/layout";
import { SameCall } from "@/ui/same_call";
import { useStateFor } from "@/ui/state_for";
import { Status } from "@/ui/status";
import { useStored } from "@/ui/stored";
import { useQuery } from "@/ui/task";
import { TraceViewer } from "@/ui/trace_viewer";
import { TreeDrawing } from "@/ui/tree_drawing";
import { Workbench } from "@/ui/workbench";
import { games } from "../calls";
import { drawnTree, findingsAfter, findingsAtEnd } from "./drawn_tree";

const EXAMPLES = {
  Pruning: example("tree/pruning.txt", pruning),
  Gamble: example("tree/gamble.json", gamble),
};

function Search({ state, reply }: { state: GameState; reply: ChooseMoveResponse }) {
  const steps = reply.trace?.steps ?? [];
  const place = useStateFor(reply, steps.length);
  const [step] = place;
  const findings =
    step < steps.length ? findingsAfter(steps.slice(0, step)) : findingsAtEnd(reply.tree);
  const verdict = state.automatic
    ? "Chance moves first; write max(chance(…)) to search it."
    : `${reply.move ? `Best move: ${reply.move}` : "No move"} · ${counted(reply.nodes, "visit")}, in a tree of ${counted(state.rows.length, "node")}`;
  return (
    <Card title="Search" actions={<span class="muted">{verdict}</span>}>
      <TreeDrawing label="The game tree" nodes={drawnTree(state, findings)} />
      <TraceViewer trace={reply.trace} place={place} />
    </Card>
  );
}

export default function TreePage() {
  const [{ tree, algorithm }, update] = useStored("play/tree", {
    tree: EXAMPLES.Pruning,
    algorithm: "",
  });
  const algorithms = useAlgorithms("game-algorithm").filter(({ name }) => name !== "mcts");
  const request = { position: { game: "tree", position: tree.text }, player: { algorithm } };
  const search = useQuery(
    async (signal) => ({
      state: await games.describe({ position: request.position }, { signal }),
      reply: await games.chooseMove({ ...request, run: { trace: true } }, { signal }),
    }),
    [tree, algorithm],
    300,
  );
  const words = ["game", "analyze", "tree", "--file", tree, ...option("algorithm", algorithm)];
  const controls = (
    <>
      <ExampleSelect
        examples={EXAMPLES}
        isShown={({ text }) => text === tree.text}
        onPick={(tree) => update({ tree })}
      />
      <AlgorithmSelect
        label="Algorithm"
        algorithms={algorithms}
        value={algorithm}
        onChange={(algorithm) => update({ algorithm })}
      />
    </>
  );
  return (
    <Workbench
      controls={controls}
      inputs={
        <>
          <Editor
            label="Tree"
            input={tree}
            language={dataLanguage}
            onChange={(tree) => update({ tree })}
          />
          <SameCall call={callOf(GameService.method.chooseMove, request, words)} />
        </>
      }
    >
      <Status task={search} doing="Searching" />
      {search.result && <Search {...search.result} />}
    </Workbench>
  );
}
