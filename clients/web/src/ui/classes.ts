/** The names whose conditions hold, as an element's class. */
export const classes = (always: string, sometimes: Record<string, unknown>) =>
  [always, ...Object.keys(sometimes).filter((name) => sometimes[name])].join(" ");
