import type { ComponentChildren } from "preact";
import { classes } from "./classes";

interface Props {
  controls: ComponentChildren;
  inputs: ComponentChildren;
  /** Whether the results need the whole width. */
  isWide?: boolean;
  children: ComponentChildren;
}

/** Inputs beside the results that follow from them. On a phone the results come first. */
export const Workbench = ({ controls, inputs, isWide, children }: Props) => (
  <>
    <div class="toolbar">{controls}</div>
    <div class={classes("columns narrow-first", { wide: isWide, "result-first": true })}>
      <div class="stack">{inputs}</div>
      <div class="stack">{children}</div>
    </div>
  </>
);
