// An input file as a page holds it.

export interface TextInput {
  name: string;
  text: string;
  /** Where the command line finds the same text, while an example is unchanged. */
  path?: string;
}

/** A file that is on the server. */
export interface UploadedInput {
  name: string;
  sha256: string;
}

export type Input = TextInput | UploadedInput;

/** `path` is within the repository's examples. */
export const example = (path: string, text: string): TextInput => ({
  name: path.slice(path.lastIndexOf("/") + 1),
  text,
  path: `examples/${path}`,
});

export const sourceOf = (input: Input) => ({
  name: input.name,
  content:
    "text" in input
      ? { case: "text" as const, value: input.text }
      : { case: "sha256" as const, value: input.sha256 },
});

// Three inputs of this many characters fit in a message, at three bytes a character.
const MOST_INLINE = 400_000;

/** As `sourceOf`, but first uploads a text that is too long for a message. */
export async function sendable(input: Input, signal: AbortSignal) {
  if (!("text" in input) || input.text.length <= MOST_INLINE) return sourceOf(input);
  const { upload } = await import("./blobs");
  return sourceOf(await upload(new File([input.text], input.name), signal));
}
