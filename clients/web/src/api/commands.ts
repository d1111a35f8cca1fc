// A call as a command for bash or zsh. No text of the user's can leave its quotes.
import {
  create,
  type DescMessage,
  type DescMethod,
  type MessageInitShape,
  toJsonString,
} from "@bufbuild/protobuf";
import type { Input } from "./input";

/** An argument, a file, or nothing. */
export type Word = string | number | Input | false | undefined;

export interface Call {
  method: DescMethod;
  request: object;
  /** The arguments of `lyceum` that do the same. */
  words: Word[];
  /** What the command line needs first. */
  needs?: string;
}

/** `method` must be unary. */
export const callOf = <Request extends DescMessage>(
  method: DescMethod & { input: Request },
  request: MessageInitShape<Request>,
  words: Word[],
  needs?: string,
): Call => ({ method, request, words, needs });

export const NEEDS_SERVER = "Set LYCEUM_SERVER to the server's gRPC address, and LYCEUM_TOKEN.";

/** An option with its value, or nothing if that is empty. */
export const option = (name: string, value: string | number | undefined): Word[] =>
  value === undefined || value === "" ? [] : [`--${name}=${value}`];

/** An option for each value. */
export const repeated = (name: string, values: string[]): Word[] =>
  values.flatMap((value) => option(name, value));

/** An option for each NAME=VALUE. */
export const pairs = (name: string, values: Record<string, string>): Word[] =>
  Object.entries(values).flatMap(([key, value]) => option(name, `${key}=${value}`));

export const quote = (text: string) =>
  /^[\w./-][\w@%+=:,./-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

/** A path that cannot be taken for an option. */
export const pathOf = (name: string) => name.replace(/^-/, "./-");

function spell(word: string | number | Input) {
  if (typeof word !== "object") return quote(String(word));
  if (!("text" in word)) return quote(pathOf(word.name));
  // A pipe, so that the command overwrites none of the user's files.
  return word.path ? quote(word.path) : `<(printf %s ${quote(word.text)})`;
}

export const cliCommand = ({ words }: Call) =>
  ["lyceum", ...words.filter((word) => word !== false && word !== undefined).map(spell)].join(" ");

export function curlCommand({ method, request }: Call, origin: string) {
  const json = toJsonString(method.input, create(method.input, { ...request }), {
    useProtoFieldName: true,
  });
  return [
    `curl ${quote(`${origin}/${method.parent.typeName}/${method.name}`)} \\`,
    `  -H "Authorization: Bearer $LYCEUM_TOKEN" -H 'Content-Type: application/json' \\`,
    "  --data-binary @- <<'JSON'",
    json,
    "JSON",
  ].join("\n");
}
