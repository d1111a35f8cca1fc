import * as files from "@proto/files";

/** Those that run work, such as "GameService". A key is for one, and staff can switch them off. */
export const COMPUTING_SERVICES = Object.values(files)
  .flatMap(({ services }) => services)
  .filter(({ name }) => name !== "JobService")
  .filter(({ methods }) => methods.some(({ input }) => "run" in input.field))
  .map(({ name }) => name);

/** "GameService" as "game". */
export const shortName = (service: string) => service.replace(/Service$/, "").toLowerCase();
