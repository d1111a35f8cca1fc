// The boxes that pages are made of.
import type { ComponentChildren } from "preact";

interface CardProps {
  title?: ComponentChildren;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function Card({ title, actions, children }: CardProps) {
  return (
    <section class="card">
      {(title || actions) && (
        <header>
          {typeof title === "string" ? <h2>{title}</h2> : title}
          <div class="row">{actions}</div>
        </header>
      )}
      {children}
    </section>
  );
}

export type Tone = "good" | "bad" | "warn" | "plain";

export const Badge = ({ tone, children }: { tone: Tone; children: ComponentChildren }) => (
  <span class={`badge ${tone}`}>{children}</span>
);

export const Notice = ({ tone, children }: { tone: Tone; children: ComponentChildren }) => (
  <div class={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
    {children}
  </div>
);

/** What the server guessed or left out. */
export const Notes = ({ notes }: { notes: string[] }) =>
  notes.length === 0 ? null : <Notice tone="plain">{notes.join("\n")}</Notice>;

export const Empty = ({ children }: { children: ComponentChildren }) => (
  <div class="empty">{children}</div>
);

export function Figures({ figures }: { figures: Record<string, string> }) {
  return (
    <dl class="figures">
      {Object.entries(figures).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** A name, a bar that is `share` full, and a figure. */
export function Meter({ name, share, text }: { name: string; share: number; text: string }) {
  return (
    <span class="meter">
      <span title={name}>{name}</span>
      <span class="track">
        <span style={{ width: `${100 * Math.min(share, 1)}%` }} />
      </span>
      <span>{text}</span>
    </span>
  );
}

interface TableProps<Row> {
  rows: Row[];
  /** Each heading with its cell. */
  columns: Record<string, (row: Row) => ComponentChildren>;
}

export function Table<Row>({ rows, columns }: TableProps<Row>) {
  return (
    <div class="scroll">
      <table>
        <thead>
          <tr>
            {Object.keys(columns).map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {Object.entries(columns).map(([heading, cell]) => (
                <td key={heading}>{cell(row)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
