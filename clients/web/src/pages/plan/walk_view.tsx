// Steps through a plan, with a picture if the domain is a known one.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { StepList } from "@/ui/step_list";
import { Stepper } from "@/ui/stepper";
import { blocksScene } from "./blocks_scene";
import { sokobanScene } from "./sokoban_scene";
import { replay, type Walk } from "./walk";
import "./scenes.css";
import { useStateFor } from "@/ui/state_for";

/** Draws the state after a number of steps. It is absent if the plan is of another domain. */
export type Scene = ((step: number) => JSX.Element) | undefined;

const SCENES = [blocksScene, sokobanScene];
const MOST_ATOMS = 300;
// A scene looks at every state beforehand.
const MOST_SCENE_WORK = 1_000_000;

function sceneOf(walk: Walk) {
  if (walk.start.length * walk.steps.length > MOST_SCENE_WORK) return undefined;
  return SCENES.map((make) => make(walk)).find(Boolean);
}

const Atoms = ({ atoms, look }: { atoms: string[]; look: string }) => (
  <>
    {atoms.slice(0, MOST_ATOMS).map((atom) => (
      <code key={atom} class={`atom ${look}`}>
        {atom}
      </code>
    ))}
    {atoms.length > MOST_ATOMS && <span class="muted">and {atoms.length - MOST_ATOMS} more</span>}
  </>
);

export function WalkView({ walk }: { walk: Walk }) {
  const [step, onStep] = useStateFor(walk, 0);
  const scene = useMemo(() => sceneOf(walk), [walk]);
  const identity = useMemo(Math.random, [walk]); // So that a new plan starts to play.
  return (
    <>
      {scene && <div class="scene">{scene(step)}</div>}
      <Stepper
        key={identity}
        label="Plan"
        step={step}
        last={walk.steps.length}
        onStep={onStep}
        autoplay={!!scene}
      />
      <StepList items={walk.steps} step={step} onStep={onStep}>
        {({ action, added, deleted }) => (
          <>
            <code class="action">{action}</code>
            <Atoms atoms={added} look="added" />
            <Atoms atoms={deleted} look="deleted" />
          </>
        )}
      </StepList>
      {walk.isCut && (
        <p class="muted small">Later steps are not shown; the download has them all.</p>
      )}
      <details open={!scene}>
        <summary>What is true {step === 0 ? "at first" : `after step ${step}`}</summary>
        <div class="atoms">
          <Atoms atoms={replay(walk, step).atoms.sort()} look="" />
        </div>
      </details>
    </>
  );
}
