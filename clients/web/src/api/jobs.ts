import { create, type DescMessage, type MessageInitShape } from "@bufbuild/protobuf";
import { anyPack } from "@bufbuild/protobuf/wkt";
import { type Job, JobService, JobState } from "@proto/jobs_pb";
import { clientOf } from "./client";

export const jobs = clientOf(JobService);

export const hasEnded = ({ state }: Job) => state === JobState.DONE || state === JobState.FAILED;

/** Has the server keep a request, and run it when its turn comes. */
export const submitJob = <Request extends DescMessage>(
  schema: Request,
  request: MessageInitShape<Request>,
  labels: { title: string; batch?: string },
) => jobs.submitJob({ ...labels, request: anyPack(schema, create(schema, request)) });
