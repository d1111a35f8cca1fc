// One frame of Tanks. The drawing's y axis points down, so its clockwise turns are the compass's.
import { anyUnpack } from "@bufbuild/protobuf/wkt";
import { type Tank, type TankFrame, TankFrameSchema } from "@proto/tanks_pb";
import { seriesColour } from "@/ui/colours";
import type { FrameProps } from "../worlds";
import "./field.css";

const WIDTH = 800;
const HEIGHT = 600;
const BEAM = 160;

function beamPoint(heading: number) {
  const angle = (heading * Math.PI) / 180;
  return `${BEAM * Math.sin(angle)} ${-BEAM * Math.cos(angle)}`;
}

function TankDrawing({ tank, name }: { tank: Tank; name: string }) {
  const [from, to] = [tank.radarHeading - tank.sweep, tank.radarHeading].map(beamPoint);
  const anchor = tank.x < 90 ? "start" : tank.x > WIDTH - 90 ? "end" : "middle";
  return (
    <g
      class="tank"
      transform={`translate(${tank.x} ${HEIGHT - tank.y})`}
      style={{ color: seriesColour(tank.side) }}
    >
      <path opacity=".12" d={`M0 0L${from}A${BEAM} ${BEAM} 0 0 ${+(tank.sweep > 0)} ${to}z`} />
      <g transform={`rotate(${tank.heading})`}>
        <path opacity=".55" d="M-18-18h7v36h-7zM11-18h7v36h-7z" />
        <path d="M-11-11l4-5h14l4 5v26h-22z" />
      </g>
      <path class="ink" transform={`rotate(${tank.gunHeading})`} d="M-2-26h4v19a7 7 0 1 1-4 0z" />
      <text class="ink" text-anchor={anchor} y={tank.y > HEIGHT - 50 ? 42 : -30}>
        {name} {Math.ceil(tank.energy)}
      </text>
    </g>
  );
}

export const Field = ({ frame, names }: { frame: TankFrame; names: string[] }) => (
  <svg class="tanks" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label="The battlefield">
    {frame.tanks.map((tank) => (
      <TankDrawing key={tank.side} tank={tank} name={names[tank.side] ?? ""} />
    ))}
    {frame.bullets.map(({ side, x, y, power, burst }, index) => (
      <circle
        key={index}
        cx={x}
        cy={HEIGHT - y}
        r={(burst ? 4 : 1) * (2.5 + power)}
        opacity={burst ? 0.5 : 1}
        style={{ color: seriesColour(side) }}
      />
    ))}
  </svg>
);

export default function PackedField({ frame, names }: FrameProps) {
  const unpacked = anyUnpack(frame, TankFrameSchema);
  return unpacked ? <Field frame={unpacked} names={names} /> : null;
}
