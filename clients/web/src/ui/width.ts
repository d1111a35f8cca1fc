import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** A reference for an element, and its width as it changes. */
export function useWidth<T extends HTMLElement>() {
  const element = useRef<T>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    if (!element.current) return;
    const measure = () => setWidth(element.current?.clientWidth ?? 0);
    // A frame later, since redrawing may change the element's height.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(element.current);
    measure();
    return () => observer.disconnect();
  }, []);
  return [element, width] as const;
}
