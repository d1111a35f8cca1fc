// The board's own way of building a play, against the server's list of legal plays.
import assert from "node:assert/strict";
import { fromJsonString } from "@bufbuild/protobuf";
import { GameStateSchema } from "@proto/games_pb";
import { diceOf, pointsOf } from "@/pages/play/backgammon/points";
import { type Turn, TurnRules } from "@/pages/play/backgammon/turn";
import { suite } from "./suite";

function playsFrom(rules: TurnRules, turn: Turn, found = new Set<string | undefined>()) {
  const steps = rules.steps(turn);
  if (steps.length === 0) found.add(rules.play(turn));
  for (const { after } of steps) playsFrom(rules, after, found);
  return found;
}

suite("Backgammon", {
  "every legal play of whole games can be clicked, and no other": async (lab) => {
    const describe = async (moves: string[]) => {
      const response = await lab.call("GameService/Describe", {
        position: { game: "backgammon", moves },
      });
      return fromJsonString(GameStateSchema, await response.text());
    };
    let seed = 1;
    const played: string[] = [];
    for (let game = 0; game < 2; ++game) {
      const moves: string[] = [];
      for (let state = await describe(moves); state.toMove; state = await describe(moves)) {
        const legal = state.legalMoves.map(({ move }) => move);
        if (!state.automatic) {
          const start = {
            ...pointsOf(state, state.toMove, true),
            dice: diceOf(moves.at(-1) ?? ""),
          };
          assert.deepEqual(
            playsFrom(new TurnRules(start, legal), start),
            new Set(legal),
            state.position,
          );
        }
        seed = (seed * 48271) % 2147483647;
        moves.push(legal[seed % legal.length] ?? "");
      }
      played.push(...moves);
    }
    for (const kind of ["bar", "off", "*", "pass"]) assert(played.join().includes(kind), kind);
  },
});
