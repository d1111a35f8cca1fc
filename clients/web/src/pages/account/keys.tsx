// Keys, and the address for PDDL tools that one of them makes.
import { AccountService, type CreateKeyResponse } from "@proto/accounts_pb";
import { useState } from "preact/hooks";
import { clientOf } from "@/api/client";
import { COMPUTING_SERVICES, shortName } from "@/api/services";
import { useChange } from "@/ui/change";
import { Button, Form, Select, TextField } from "@/ui/controls";
import { Copyable } from "@/ui/copyable";
import { Card, Notice, Table } from "@/ui/layout";
import { Failure } from "@/ui/status";
import { useQuery } from "@/ui/task";

const accounts = clientOf(AccountService);
// The limits that `lyceum key address` gives.
const PDDL_KEY = { service: "planning", requestsPerSecond: 20, timeLimitSeconds: 20 };

function NewKey({ isForPddl, token }: { isForPddl: boolean; token: string }) {
  return (
    <>
      <Notice tone="good">
        Copy {isForPddl ? "the address" : "the key"} now; it is shown only once.
      </Notice>
      <Copyable text={isForPddl ? `${location.origin}/k/${token}` : token} />
    </>
  );
}

export function Keys() {
  const list = useQuery((signal) => accounts.listKeys({}, { signal }), []);
  const keys = list.result?.keys ?? [];
  const { change, changing } = useChange(list);
  const [name, setName] = useState("");
  const [service, setService] = useState("moves");
  const [made, setMade] = useState<CreateKeyResponse>();
  const create = (key: { name: string; service: string; methods?: string[] }) =>
    change(async () => setMade(await accounts.createKey({ key })));
  const createAddress = () => {
    let count = 1;
    const nameFor = () => (count === 1 ? "pddl-tools" : `pddl-tools-${count}`);
    while (keys.some((key) => key.name === nameFor())) ++count;
    create({ ...PDDL_KEY, name: nameFor() });
  };
  const revoke = (name: string) =>
    change(async () => {
      await accounts.revokeKey({ name });
      if (made?.key?.name === name) setMade(undefined);
    }, `Revoke the key ${name}? Whatever uses it will stop working.`);
  const isAddress = made?.key?.service === "PlanningService";

  return (
    <>
      <Card
        title="Your address for PDDL tools"
        actions={
          <Button kind="primary" onClick={createAddress}>
            Make an address
          </Button>
        }
      >
        <p class="muted">
          Give it as the solver's address to the VS Code PDDL extension, to editor.planning.domains
          or to a script for Planning-as-a-Service. It holds a key that can only plan.
        </p>
        {made && isAddress && <NewKey isForPddl={isAddress} token={made.token} />}
      </Card>
      <Card title="Keys">
        <p class="muted">
          A key can call one service, and nothing else of yours. It may be made public.
        </p>
        <Form
          onSubmit={() =>
            create({
              name,
              service: service === "moves" ? "game" : service,
              methods: service === "moves" ? ["ChooseMove"] : [],
            })
          }
        >
          <TextField label="Name" required value={name} onChange={setName} />
          <Select
            label="Service"
            choices={[["moves", "game: moves only"], ...COMPUTING_SERVICES.map(shortName)]}
            value={service}
            onChange={setService}
          />
          <Button type="submit">Create</Button>
        </Form>
        <Failure task={list} />
        <Failure task={changing} />
        {made && !isAddress && <NewKey isForPddl={isAddress} token={made.token} />}
        {keys.length > 0 && (
          <Table
            rows={keys}
            columns={{
              Key: (key) => key.name,
              Calls: (key) => [shortName(key.service), ...key.methods].join(" "),
              Limits: (key) => `${key.requestsPerSecond} a second, ${key.timeLimitSeconds} s each`,
              "": (key) => (
                <Button kind="quiet" onClick={() => revoke(key.name)}>
                  Revoke
                </Button>
              ),
            }}
          />
        )}
      </Card>
    </>
  );
}
