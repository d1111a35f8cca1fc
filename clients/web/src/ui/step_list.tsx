import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props<Item> {
  items: Item[];
  /** From 1; zero is before the first. */
  step: number;
  /** Without it, the steps can only be read. */
  onStep?(step: number): void;
  children(item: Item): ComponentChildren;
}

// Of a long list, only this many on each side of the present step are drawn.
const REACH = 150;

/** Numbered steps, which keeps the present one in view. */
export function StepList<Item>({ items, step, onStep, children }: Props<Item>) {
  const list = useRef<HTMLOListElement>(null);
  const first = Math.max(step - REACH, 0);
  useLayoutEffect(() => {
    const row = list.current?.children[Math.max(step - first - 1, 0)];
    if (!list.current || !(row instanceof HTMLElement)) return;
    const lowest = row.offsetTop + row.offsetHeight - list.current.clientHeight;
    list.current.scrollTop = Math.min(Math.max(list.current.scrollTop, lowest), row.offsetTop);
  }, [step, first]);

  const rows = items.slice(first, step + REACH).map((item, index) => {
    const place = first + index + 1;
    return (
      <li key={place} class={place > step ? "ahead" : ""}>
        <button
          type="button"
          disabled={!onStep}
          tabIndex={place === Math.max(step, 1) ? 0 : -1}
          aria-current={place === step && "step"}
          onClick={() => onStep?.(place)}
        >
          <span class="place">{place}</span>
          <span class="what">{children(item)}</span>
        </button>
      </li>
    );
  });
  const move = (event: KeyboardEvent) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by || !onStep) return;
    event.preventDefault();
    onStep(Math.min(Math.max(step + by, 0), items.length));
  };
  return (
    <ol ref={list} class="steps" onKeyDown={move}>
      {rows}
    </ol>
  );
}
