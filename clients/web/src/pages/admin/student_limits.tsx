// The students' quotas, and the services that they may use.
import { type Quotas, Role } from "@proto/accounts_pb";
import { AdminService } from "@proto/admin_pb";
import { useState } from "preact/hooks";
import { callOf, NEEDS_SERVER } from "@/api/commands";
import { COMPUTING_SERVICES, shortName } from "@/api/services";
import { useChange } from "@/ui/change";
import { Button, Checkbox, Form, TextField } from "@/ui/controls";
import { Card } from "@/ui/layout";
import { SameCall } from "@/ui/same_call";
import { Failure } from "@/ui/status";
import { useQuery } from "@/ui/task";
import { admin } from "./calls";

type Quota = Exclude<keyof Quotas, `$${string}`>;

const QUOTAS: [Quota, string][] = [
  ["cpuSecondsPerDay", "CPU seconds a day"],
  ["queuedJobs", "Unfinished jobs"],
  ["storageMb", "Storage in MB"],
  ["requestsPerSecond", "Requests a second"],
];

function wholeNumber(text: string) {
  if (!/^\d{1,9}$/.test(text.trim()))
    throw new Error(`"${text}" is not a whole number of up to nine digits.`);
  return Number(text);
}

export function StudentLimits() {
  const settings = useQuery((signal) => admin.getSettings({}, { signal }), []);
  const { change, changing } = useChange(settings);
  const [typed, setTyped] = useState<Partial<Record<Quota, string>>>({});
  const save = () =>
    change(async () => {
      const quotas = Object.fromEntries(
        Object.entries(typed).map(([quota, text]) => [quota, wholeNumber(text)]),
      );
      await admin.setQuotas({ holder: { case: "role", value: Role.STUDENT }, quotas });
      setTyped({});
    });
  return (
    <>
      <Card title="What each student may use">
        <Failure task={settings} />
        <Failure task={changing} />
        <Form onSubmit={save}>
          {QUOTAS.map(([quota, label]) => (
            <TextField
              key={quota}
              label={label}
              value={typed[quota] ?? String(settings.result?.studentQuotas?.[quota] ?? "")}
              onChange={(text) => setTyped({ ...typed, [quota]: text })}
            />
          ))}
          <Button type="submit" disabled={Object.keys(typed).length === 0}>
            Save
          </Button>
        </Form>
        <h3>Services</h3>
        <div class="row">
          {COMPUTING_SERVICES.map((service) => (
            <Checkbox
              key={service}
              label={shortName(service)}
              value={!settings.result?.servicesOff.includes(service)}
              onChange={(on) => change(() => admin.switchService({ service, off: !on }))}
            />
          ))}
        </div>
      </Card>
      <SameCall
        call={callOf(AdminService.method.getSettings, {}, ["admin", "settings"], NEEDS_SERVER)}
      />
    </>
  );
}
