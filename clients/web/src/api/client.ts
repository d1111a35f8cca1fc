// Typed clients for the server that sent this page.
import type { DescService } from "@bufbuild/protobuf";
import { Code, ConnectError, createClient, type Interceptor } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import type { Progress } from "@proto/common_pb";
import { sessionToken, setSessionToken } from "./session";

export const sleep = (ms: number) => new Promise((wake) => setTimeout(wake, ms));

/** Holds back a quick answer, so that the user can follow a game. */
export const noSoonerThan = async <T>(ms: number, work: Promise<T>) =>
  (await Promise.all([work, sleep(ms)]))[0];

const authorise: Interceptor = (next) => async (request) => {
  const token = sessionToken();
  if (token === null || request.header.has("Authorization")) return next(request);
  request.header.set("Authorization", `Bearer ${token}`);
  try {
    return await next(request);
  } catch (error) {
    const hasEnded = ConnectError.from(error).code === Code.Unauthenticated;
    if (hasEnded && token === sessionToken()) setSessionToken(null);
    throw error;
  }
};

const keepToRate: Interceptor = (next) => async (request) => {
  for (;;) {
    try {
      return await next(request);
    } catch (error) {
      const { metadata } = ConnectError.from(error);
      if (request.stream || metadata.get("lyceum-reason") !== "RATE_LIMITED") throw error;
      await sleep(Number(metadata.get("lyceum-retry-after-ms") ?? 1000));
    }
  }
};

const transport = createConnectTransport({
  baseUrl: location.origin,
  useBinaryFormat: true,
  interceptors: [authorise, keepToRate],
});

export const clientOf = <S extends DescService>(service: S) => createClient(service, transport);

/** What to tell the user about a call that failed. */
export function messageOf(error: unknown) {
  const { rawMessage, cause } = ConnectError.from(error);
  const isNetwork = cause instanceof TypeError && /fetch|network|load/i.test(rawMessage);
  return isNetwork ? "The server cannot be reached." : rawMessage;
}

type WorkEvent<Result> = {
  event:
    | { case: "progress"; value: Progress }
    | { case: "result"; value: Result }
    | { case: undefined; value?: undefined };
};

/** Passes on the progress of a streaming call, and returns its last result. */
export async function resultOf<Result>(
  events: AsyncIterable<WorkEvent<Result>>,
  report: (progress: Progress) => void,
  onEach?: (result: Result) => void,
) {
  let result: Result | undefined;
  for await (const { event } of events) {
    if (event.case === "progress") report(event.value);
    if (event.case !== "result") continue;
    result = event.value;
    onEach?.(result);
  }
  if (result === undefined) throw new Error("The server sent no result.");
  return result;
}

/** Every page of a list. */
export async function allPages<Page extends { nextPageToken: string }>(
  list: (request: { pageSize: number; pageToken: string }) => Promise<Page>,
) {
  const pages: Page[] = [];
  do {
    pages.push(await list({ pageSize: 1000, pageToken: pages.at(-1)?.nextPageToken ?? "" }));
  } while (pages.at(-1)?.nextPageToken);
  return pages;
}
