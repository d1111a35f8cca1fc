// A tree, drawn from the top down.

export interface DrawnNode {
  /** An index into the nodes, in which parents come first; -1 for the root. */
  parent: number;
  text: string;
  /** On the edge from its parent. */
  edge: string;
  /** Classes for its look. */
  look: string;
  /** Above its text. */
  caption?: string;
}

const MOST_NODES = 300;
const LEVEL = 84;
const MOST_LETTERS = 26;

const shorten = (text: string) =>
  text.length > MOST_LETTERS ? `${text.slice(0, MOST_LETTERS - 1)}…` : text;
const widthOf = (text: string) => Math.max(7.2 * shorten(text).length + 18, 38);

interface Placed extends DrawnNode {
  depth: number;
  x: number;
  children: Placed[];
}

/** Places as many whole levels as fit, with the leaves side by side. */
function layOut(nodes: DrawnNode[]) {
  const all: Placed[] = [];
  const perLevel: number[] = [];
  for (const node of nodes) {
    const depth = (all[node.parent]?.depth ?? -1) + 1;
    const placed = { ...node, depth, x: 0, children: [] };
    all[node.parent]?.children.push(placed);
    all.push(placed);
    perLevel[depth] = (perLevel[depth] ?? 0) + 1;
  }
  let levels = 0;
  for (let total = 0; levels < perLevel.length; ++levels) {
    total += perLevel[levels] ?? 0;
    if (total > MOST_NODES) break;
  }
  let width = 0;
  const place = (node: Placed) => {
    const start = width;
    const room = Math.max(widthOf(node.text), widthOf(node.edge)) + 10;
    const children = node.depth + 1 < levels ? node.children : [];
    children.forEach(place);
    width = Math.max(width, start + room);
    const middle = ((children[0]?.x ?? 0) + (children.at(-1)?.x ?? 0)) / 2;
    node.x = Math.min(Math.max(middle, start + room / 2), width - room / 2);
  };
  if (all[0]) place(all[0]);
  return { all, shown: all.filter(({ depth }) => depth < levels), levels, width };
}

export function TreeDrawing({ nodes, label }: { nodes: DrawnNode[]; label: string }) {
  const { all, shown, levels, width } = layOut(nodes);
  const height = (levels - 1) * LEVEL + 44;
  const down = (node: Placed) => node.depth * LEVEL + 22;
  const edge = (node: Placed) => {
    const parent = all[node.parent];
    if (!parent) return null;
    const [from, to] = [down(parent) + 17, down(node) - 17];
    return (
      <g class={`edge ${node.look}`}>
        <path
          d={`M${parent.x} ${from}C${parent.x} ${from + 24} ${node.x} ${from + 6} ${node.x} ${to}`}
        />
        <text x={node.x} y={to - 8}>
          {shorten(node.edge)}
        </text>
      </g>
    );
  };
  const box = ({ look, x, text, caption, ...node }: Placed) => (
    <g class={`node ${look}`} transform={`translate(${x} ${node.depth * LEVEL + 22})`}>
      <title>{text}</title>
      <rect x={-widthOf(text) / 2} y="-17" width={widthOf(text)} height="34" rx="8" />
      <text class="caption" y="-5">
        {caption}
      </text>
      <text y={caption ? 10 : 4}>{shorten(text)}</text>
    </g>
  );
  return (
    <>
      <div class="scroll">
        <svg
          class="tree"
          role="img"
          aria-label={label}
          viewBox={`0 0 ${width} ${height}`}
          style={{ minWidth: 0.7 * width, maxWidth: 1.25 * width }}
        >
          {shown.map(edge)}
          {shown.map(box)}
        </svg>
      </div>
      {shown.length < all.length && (
        <p class="muted small">
          The first {shown.length} of {all.length} nodes.
        </p>
      )}
    </>
  );
}
