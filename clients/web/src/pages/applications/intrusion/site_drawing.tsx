// The network: a row for each subnet, and in the margin an arrow for each way from one to another.
import {
  type RankResponsesResponse_Host as Host,
  RankResponsesResponse_Kind as Kind,
  type RankResponsesResponse as Reply,
  type RankResponsesResponse_Response as Response,
  type RankResponsesResponse_Route as Route,
} from "@proto/intrusion_pb";
import { percent } from "@/ui/format";
import { useWidth } from "@/ui/width";

const MARGIN = 52;
const HEADING = 26;
const PADDING = 8;
const MOST_NAMED = 40;
const DASHES = "5 4";

interface Props {
  reply: Reply;
  response: Response;
  /** For each host. */
  chances: number[];
}

function rowsOf(hosts: Host[], columns: number, cellHeight: number) {
  const rows = new Map([["internet", { top: 1, height: HEADING + 4, members: [] as number[] }]]);
  let top = HEADING + 14;
  for (const subnet of new Set(hosts.map((host) => host.subnet))) {
    const members = hosts.flatMap((host, index) => (host.subnet === subnet ? index : []));
    const height = HEADING + Math.ceil(members.length / columns) * cellHeight + PADDING / 2;
    rows.set(subnet, { top, height, members });
    top += height + 9;
  }
  return { rows, height: top };
}

export function SiteDrawing({ reply: { hosts, routes }, response, chances }: Props) {
  const [element, width] = useWidth<HTMLDivElement>();
  const isNamed = hosts.length <= MOST_NAMED;
  const cell = isNamed ? { width: 104, height: 44 } : { width: 20, height: 20 };
  const columns = Math.max(Math.floor((width - MARGIN - PADDING) / cell.width), 1);
  const { rows, height } = rowsOf(hosts, columns, cell.height);
  const blocks = (kind: Kind, name: string) => response.kind === kind && response.target === name;

  const drawHost = (index: number, place: number, top: number) => {
    const { name = "", alerts = 0n, services = [] } = hosts[index] ?? {};
    const chance = chances[index] ?? 0;
    const x = MARGIN + PADDING + (place % columns) * cell.width;
    const y = top + HEADING + Math.floor(place / columns) * cell.height;
    const isBlocked =
      blocks(Kind.BLOCK_HOST, name) || services.some((it) => blocks(Kind.BLOCK_SERVICE, it));
    return (
      <g key={name} transform={`translate(${x} ${y})`} data-host={name}>
        <title>{`${name}: ${percent(chance)}`}</title>
        <rect
          width={cell.width - 5}
          height={cell.height - 5}
          rx={6}
          fill={`color-mix(in srgb, var(--bad) ${60 * Math.sqrt(chance)}%, var(--card))`}
          stroke={isBlocked ? "var(--accent)" : "var(--line)"}
          stroke-width={isBlocked ? 2 : 1}
          stroke-dasharray={isBlocked ? DASHES : undefined}
        />
        {alerts > 0 && <circle cx={cell.width - 8} cy={3} r={4} fill="var(--series-2)" />}
        {isNamed && (
          <text x={8} y={16}>
            <tspan font-weight={600}>{name.length > 12 ? `${name.slice(0, 11)}…` : name}</tspan>
            <tspan x={8} dy={15}>
              {percent(chance)}
            </tspan>
          </text>
        )}
      </g>
    );
  };

  const drawRoute = ({ source, subnet, services }: Route) => {
    const [from, to] = [rows.get(source), rows.get(subnet)];
    if (!from || !to) return null;
    const [start, end] = [from.top + from.height - 10, to.top + 14];
    const bend = MARGIN - 22 - 40 * Math.sqrt(Math.abs(end - start) / height);
    const isCut =
      [source, subnet].some((it) => blocks(Kind.BLOCK_SUBNET, it)) ||
      services.every((it) => blocks(Kind.BLOCK_SERVICE, it));
    return (
      <path
        key={`${source} ${subnet}`}
        d={`M${MARGIN} ${start}C${bend} ${start} ${bend} ${end} ${MARGIN} ${end}m-6 -4l6 4l-6 4`}
        fill="none"
        stroke={isCut ? "var(--accent)" : "var(--muted)"}
        stroke-width={routes.length > 30 ? 0.4 : 1.3}
        stroke-dasharray={isCut ? DASHES : undefined}
      >
        <title>{`${source} to ${subnet}: ${services.join(", ")}`}</title>
      </path>
    );
  };

  return (
    <div ref={element}>
      <svg
        width="100%"
        height={height}
        role="img"
        aria-label="The network"
        fill="var(--text)"
        font-size={12}
      >
        {routes.map(drawRoute)}
        {[...rows].map(([name, { top, height, members }]) => (
          <g key={name}>
            <rect
              x={MARGIN}
              y={top}
              width={Math.max(width - MARGIN - 1, 0)}
              height={height}
              rx={9}
              fill="var(--well)"
              stroke={blocks(Kind.BLOCK_SUBNET, name) ? "var(--accent)" : "none"}
              stroke-width={2}
              stroke-dasharray={DASHES}
            />
            <text x={MARGIN + PADDING} y={top + 19} fill="var(--muted)">
              {name}
            </text>
            {members.map((index, place) => drawHost(index, place, top))}
          </g>
        ))}
      </svg>
    </div>
  );
}
