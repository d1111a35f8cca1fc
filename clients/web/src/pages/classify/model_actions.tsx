// Ways to keep a model, which otherwise lasts a day.
import { ArtifactService } from "@proto/artifacts_pb";
import { download } from "@/api/blobs";
import { clientOf } from "@/api/client";
import type { UploadedInput } from "@/api/input";
import { Button } from "@/ui/controls";
import { saveFile } from "@/ui/files";
import { Badge } from "@/ui/layout";
import { Status } from "@/ui/status";
import { useTask } from "@/ui/task";

export function ModelActions({ model }: { model: UploadedInput }) {
  const saving = useTask<void>();
  const keeping = useTask<string>();
  const save = () =>
    saving.run(async (signal) => saveFile(model.name, await download(model.sha256, signal)));
  const keep = () =>
    keeping.run(async () => {
      const { name, version } = await clientOf(ArtifactService).createReference(model);
      return `${name}@${version}`;
    });
  return (
    <>
      <Status task={saving} doing="Downloading" />
      <Status task={keeping} doing="Keeping" />
      {keeping.result ? (
        <Badge tone="good">Kept as {keeping.result}</Badge>
      ) : (
        <Button onClick={keep}>Keep on the server</Button>
      )}
      <Button icon="download" onClick={save}>
        Download
      </Button>
    </>
  );
}
