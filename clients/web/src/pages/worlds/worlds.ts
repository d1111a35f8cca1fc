// The worlds, as the arena needs them.
import type { Any } from "@bufbuild/protobuf/wkt";
import type { ComponentType } from "preact";

export interface FrameProps {
  /** A spectator's frame, as in `View.world`. */
  frame: Any;
  /** By side. */
  names: string[];
}

export interface World {
  /** Built-in players that a new tournament suggests. */
  players: string[];
  /** Frames a second. */
  rate: number;
  /** The component that draws one frame. */
  load(): Promise<{ default: ComponentType<FrameProps> }>;
}

export const TANKS: World = {
  players: ["beginner", "stalker", "rammer", "wanderer", "evader"],
  rate: 30,
  load: () => import("./tanks/field"),
};

/** By the name that a tournament has for its game. */
export const WORLDS: Record<string, World> = {
  tanks: TANKS,
  terrarium: {
    players: ["reflex", "planner", "learner"],
    rate: 12,
    load: () => import("./terrarium/frame"),
  },
};
