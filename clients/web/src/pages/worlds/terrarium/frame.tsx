import { anyUnpack } from "@bufbuild/protobuf/wkt";
import { type TerrariumFrame, TerrariumFrameSchema } from "@proto/terrarium_pb";
import type { FrameProps } from "../worlds";
import { Ground, SPECIES_COLOURS } from "./ground";

export const Tick = ({ frame, names }: { frame?: TerrariumFrame; names: string[] }) =>
  frame ? (
    <>
      <div class="census small">
        {frame.populations.map((population, side) => (
          <b key={side} style={{ color: SPECIES_COLOURS[side] }}>
            ● {names[side]} {population}
          </b>
        ))}
        <span style={{ color: "var(--bad)" }}>▲ carnivore</span>
        <span style={{ color: "var(--good)" }}>• plant</span>
      </div>
      <Ground rows={frame.rows} label={`The terrarium at tick ${frame.tick}`} />
    </>
  ) : null;

export default function ArenaTick({ frame, names }: FrameProps) {
  return <Tick frame={anyUnpack(frame, TerrariumFrameSchema)} names={names} />;
}
