// Files to and from ArtifactService, in chunks.

// Browsers offer their own SHA-256 only over TLS and on loopback.
import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import { ArtifactService } from "@proto/artifacts_pb";
import { clientOf } from "./client";
import type { UploadedInput } from "./input";

const CHUNK = 2 << 20;
const MOST_MB = 256;
const artifacts = clientOf(ArtifactService);

const chunkOf = async (blob: Blob, offset: number) =>
  new Uint8Array(await blob.slice(offset, offset + CHUNK).arrayBuffer());

export async function hashOf(blob: Blob, signal?: AbortSignal) {
  const hash = sha256.create();
  for (let offset = 0; offset < blob.size; offset += CHUNK) {
    signal?.throwIfAborted();
    hash.update(await chunkOf(blob, offset));
  }
  return bytesToHex(hash.digest());
}

export async function upload(
  file: File,
  signal: AbortSignal,
  report?: (share: number) => void,
): Promise<UploadedInput> {
  if (file.size === 0) throw new Error(`${file.name} is empty.`);
  if (file.size > MOST_MB << 20) throw new Error(`${file.name} has more than ${MOST_MB} MB.`);
  const blob = { sha256: await hashOf(file, signal), size: BigInt(file.size) };
  let stand = await artifacts.uploadChunk(blob, { signal });
  while (!stand.complete) {
    const offset = stand.received;
    report?.(Number(offset) / file.size);
    const data = await chunkOf(file, Number(offset));
    stand = await artifacts.uploadChunk({ ...blob, offset, data }, { signal });
  }
  return { name: file.name, sha256: blob.sha256 };
}

export async function download(hash: string, signal: AbortSignal) {
  const chunks: BlobPart[] = [];
  for (let offset = 0n; ; ) {
    const { data, size } = await artifacts.downloadChunk({ sha256: hash, offset }, { signal });
    chunks.push(new Uint8Array(data));
    offset += BigInt(data.length);
    if (offset >= size) return new Blob(chunks);
  }
}
