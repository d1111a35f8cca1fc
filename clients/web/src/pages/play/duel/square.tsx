import type { ComponentChildren } from "preact";
import { classes } from "@/ui/classes";

interface Props {
  label: string;
  /** Absent where a click would mean nothing. */
  onClick: (() => void) | false | undefined;
  /** Further classes, such as `hinted` and `last`. */
  looks: Record<string, unknown>;
  children?: ComponentChildren;
}

/** A place on a board. It is never disabled, so that it keeps the focus while the server moves. */
export const Square = ({ label, onClick, looks, children }: Props) => (
  <button
    type="button"
    class={classes("square", { ...looks, legal: onClick })}
    aria-label={label}
    aria-disabled={!onClick}
    tabIndex={onClick ? 0 : -1}
    onClick={onClick || undefined}
  >
    {children}
  </button>
);
