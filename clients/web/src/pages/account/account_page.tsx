import { AccountService, Role, type WhoAmIResponse } from "@proto/accounts_pb";
import { clientOf } from "@/api/client";
import { callOf, NEEDS_SERVER } from "@/api/commands";
import { setSessionToken } from "@/api/session";
import { Button } from "@/ui/controls";
import { number, sentence } from "@/ui/format";
import { Badge, Card, Meter, Notice } from "@/ui/layout";
import { SameCall } from "@/ui/same_call";
import { Failure } from "@/ui/status";
import { forgetAll } from "@/ui/stored";
import { useQuery, useTask } from "@/ui/task";
import { Keys } from "./keys";

const accounts = clientOf(AccountService);

function Use({ user, cpuSecondsToday, queuedJobs, storedBytes, servicesOff }: WhoAmIResponse) {
  const meter = (name: string, used: number, quota: number | undefined) => (
    <Meter
      name={name}
      share={quota ? used / quota : 0}
      text={`${number(Math.round(10 * used) / 10)}${quota === undefined ? ", no limit" : ` of ${number(quota)}`}`}
    />
  );
  const rate = user?.quotas?.requestsPerSecond;
  return (
    <>
      <div class="wide-meters">
        {meter("CPU seconds today", cpuSecondsToday, user?.quotas?.cpuSecondsPerDay)}
        {meter("Unfinished jobs", Number(queuedJobs), user?.quotas?.queuedJobs)}
        {meter("Storage in MB", Number(storedBytes) / 2 ** 20, user?.quotas?.storageMb)}
      </div>
      {rate && (
        <p class="muted small">You may make {rate} requests a second. A day starts at 00:00 UTC.</p>
      )}
      {servicesOff.length > 0 && (
        <Notice tone="warn">Switched off: {servicesOff.join(", ")}.</Notice>
      )}
    </>
  );
}

export default function AccountPage() {
  const who = useQuery((signal) => accounts.whoAmI({}, { signal }), []);
  const user = who.result?.user;
  const leaving = useTask<void>();
  const signOut = () =>
    leaving.run(async () => {
      await accounts.signOut({});
      setSessionToken(null);
    });
  const forget = () =>
    confirm("Remove your texts, games and results from this browser?") && forgetAll();
  return (
    <div class="columns">
      <div class="stack">
        <Card
          title={user?.fullName || user?.name}
          actions={user && <Badge tone="plain">{sentence(Role[user.role])}</Badge>}
        >
          <Failure task={who} />
          {who.result && <Use {...who.result} />}
          <div class="row">
            <Button onClick={signOut}>Sign out</Button>
            <Button kind="quiet" onClick={forget}>
              Clear my work from this browser
            </Button>
          </div>
          <Failure task={leaving} />
        </Card>
        <SameCall call={callOf(AccountService.method.whoAmI, {}, ["whoami"], NEEDS_SERVER)} />
      </div>
      <div class="stack">
        <Keys />
      </div>
    </div>
  );
}
