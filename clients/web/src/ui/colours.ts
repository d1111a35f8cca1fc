/** The theme's colour for one of several things that are drawn together. */
export const seriesColour = (index: number) => `var(--series-${(index % 6) + 1})`;
