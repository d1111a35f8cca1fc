// The user's models on the server, by kind.
import { Code, ConnectError } from "@connectrpc/connect";
import { ArtifactService, type Reference } from "@proto/artifacts_pb";
import { allPages, clientOf } from "@/api/client";
import { load, save } from "@/ui/stored";

const MOST_TRIED = 30;

/** All versions of all names, the oldest first. */
export async function allReferences(signal: AbortSignal) {
  const pages = await allPages((page) =>
    clientOf(ArtifactService).listReferences(page, { signal }),
  );
  return pages.flatMap(({ references }) => references);
}

/**
 * Those of the last references that `tryOut` does not refuse, the last one first. A name does not
 * say what it holds, so the server is asked, once for each kind and file.
 */
export async function ofKind(
  kind: string,
  references: Reference[],
  tryOut: (reference: Reference) => Promise<unknown>,
) {
  const fitting: Reference[] = [];
  for (const reference of references.slice(-MOST_TRIED).reverse()) {
    const key = `${kind}/takes/${reference.sha256}`;
    const fits =
      load<boolean>(key) ??
      (await tryOut(reference).then(
        () => true,
        (error) => {
          if (ConnectError.from(error).code !== Code.InvalidArgument) throw error;
          return false;
        },
      ));
    save(key, fits);
    if (fits) fitting.push(reference);
  }
  return fitting;
}
