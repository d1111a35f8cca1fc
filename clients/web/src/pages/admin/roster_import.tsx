// Adds a class. As on the command line, the tokens are saved before they come into force, so that
// after any failure the same file finishes the job.
import { bytesToHex, randomBytes } from "@noble/hashes/utils";
import type { User } from "@proto/accounts_pb";
import { hashOf } from "@/api/blobs";
import { Button, FileButton } from "@/ui/controls";
import { csvOf } from "@/ui/csv";
import { dropTarget, saveFile } from "@/ui/files";
import { counted } from "@/ui/format";
import { Card, Notes, Notice } from "@/ui/layout";
import { Status } from "@/ui/status";
import { useTask } from "@/ui/task";
import { admin } from "./calls";

const TOKEN_BYTES = 24;
const MOST_MB = 3;

const withToken = (user: User) => ({
  ...user,
  token: `lyc_${bytesToHex(randomBytes(TOKEN_BYTES))}`,
});

export function RosterImport({ onChange }: { onChange(): void }) {
  const importing = useTask<{
    added: number;
    notes: string[];
    waiting: ReturnType<typeof withToken>[];
  }>();
  const activating = useTask<boolean>();
  const waiting = importing.result?.waiting ?? [];

  const take = (file: File) => {
    activating.clear();
    importing.run(async (signal) => {
      if (file.size > MOST_MB << 20) throw new Error(`A roster may have ${MOST_MB} MB here.`);
      const content = { case: "data" as const, value: new Uint8Array(await file.arrayBuffer()) };
      const { added, notes, users } = await admin.importRoster(
        { roster: { name: file.name, content } },
        { signal },
      );
      onChange();
      return { added, notes, waiting: users.filter((user) => !user.wasIssuedToken).map(withToken) };
    });
  };
  const save = () => {
    const rows = waiting.map(({ name, fullName, token }) => [name, fullName, token]);
    saveFile("tokens.csv", csvOf([["user", "name", "token"], ...rows]));
    activating.run(async () => false);
  };
  const activate = () =>
    activating.run(async () => {
      const hashes: Record<string, string> = {};
      for (const { name, token } of waiting) hashes[name] = await hashOf(new Blob([token]));
      await admin.activateTokens({ hashes });
      onChange();
      return true;
    });

  return (
    <Card title="Import a class">
      <div class="drop" {...dropTarget(take)}>
        <span class="muted small">CSV with a column such as Username, Email or Student ID.</span>
        <FileButton label="Choose a roster" onFile={take} />
      </div>
      <Status task={importing} doing="Importing" />
      {importing.result && (
        <>
          <Notice tone="good">
            Added {counted(importing.result.added, "user")}.
            {activating.result && " Their tokens are in force."}
          </Notice>
          <Notes notes={importing.result.notes} />
        </>
      )}
      {waiting.length > 0 && (
        <div class="row">
          <Button icon="download" onClick={save}>
            Save {counted(waiting.length, "token")}
          </Button>
          <Button kind="primary" disabled={activating.result !== false} onClick={activate}>
            Then activate them
          </Button>
        </div>
      )}
      <Status task={activating} doing="Activating" />
    </Card>
  );
}
