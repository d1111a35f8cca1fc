// How a table's columns and missing values are read.
import { ColumnKind } from "@proto/learning_pb";
import { repeated } from "@/api/commands";
import type { Given } from "@/ui/file_options";
import { listIn } from "@/ui/format";

const KINDS = {
  number: ColumnKind.NUMBER,
  date: ColumnKind.DATE,
  category: ColumnKind.CATEGORY,
  text: ColumnKind.TEXT,
  ignored: ColumnKind.IGNORED,
};
const labelOf = (kind: string) => `--column NAME=${kind}`;

export const TABLE_FIELDS: Record<string, string> = {
  "--missing": "WORD, …",
  ...Object.fromEntries(Object.keys(KINDS).map((kind) => [labelOf(kind), "NAME, …"])),
};
export type Reading = Given<typeof TABLE_FIELDS>;

const columnsIn = (reading: Reading) =>
  Object.entries(KINDS).flatMap(([word, kind]) =>
    listIn(reading[labelOf(word)]).map((name) => ({ name, word, kind })),
  );

export const tableSettings = (reading: Reading) => ({
  columns: Object.fromEntries(columnsIn(reading).map(({ name, kind }) => [name, kind])),
  missingWords: listIn(reading["--missing"]),
});

export const tableWords = (reading: Reading) => [
  ...repeated(
    "column",
    columnsIn(reading).map(({ name, word }) => `${name}=${word}`),
  ),
  ...repeated("missing", listIn(reading["--missing"])),
];
