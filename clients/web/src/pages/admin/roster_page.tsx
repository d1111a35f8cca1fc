import { Role, type User } from "@proto/accounts_pb";
import { AdminService, type IssuedToken } from "@proto/admin_pb";
import { useContext, useState } from "preact/hooks";
import { allPages } from "@/api/client";
import { callOf, NEEDS_SERVER } from "@/api/commands";
import { UserContext } from "@/shell/user";
import { useChange } from "@/ui/change";
import { Button, Form, Select, TextField } from "@/ui/controls";
import { Copyable } from "@/ui/copyable";
import { counted, sentence } from "@/ui/format";
import { Badge, Card, Notice, Table } from "@/ui/layout";
import { SameCall } from "@/ui/same_call";
import { Failure } from "@/ui/status";
import { useQuery } from "@/ui/task";
import { admin } from "./calls";
import { RosterImport } from "./roster_import";

const BUILT_IN = ["admin", "metrics"];
const MOST_ROWS = 500;

const Access = ({ disabled, hasToken }: User) =>
  disabled ? (
    <Badge tone="bad">Disabled</Badge>
  ) : hasToken ? (
    <Badge tone="good">Active</Badge>
  ) : (
    <Badge tone="warn">No token</Badge>
  );

function AddUser({
  roles,
  onAdd,
}: {
  roles: Role[];
  onAdd(user: { user: string; fullName: string; role: Role }): void;
}) {
  const [user, setUser] = useState("");
  const [fullName, setFullName] = useState("");
  const [role, setRole] = useState(Role.STUDENT);
  return (
    <Form onSubmit={() => onAdd({ user: user.trim(), fullName, role })}>
      <TextField label="User name" required value={user} onChange={setUser} />
      <TextField label="Full name" value={fullName} onChange={setFullName} />
      <Select
        label="Role"
        choices={roles.map((it) => [String(it), sentence(Role[it])] as const)}
        value={String(role)}
        onChange={(it) => setRole(Number(it))}
      />
      <Button type="submit">Add</Button>
    </Form>
  );
}

export default function RosterPage() {
  const me = useContext(UserContext);
  const roles = me.role === Role.ADMIN ? [Role.STUDENT, Role.STAFF, Role.ADMIN] : [Role.STUDENT];
  const list = useQuery(
    async (signal) =>
      (await allPages((page) => admin.listUsers(page, { signal }))).flatMap(({ users }) => users),
    [],
  );
  const { change, changing } = useChange(list);
  const [search, setSearch] = useState("");
  const [issued, setIssued] = useState<IssuedToken>();
  const found = (list.result ?? []).filter(({ name, fullName }) =>
    `${name} ${fullName}`.toLowerCase().includes(search.toLowerCase()),
  );

  const actions = ({ name: user, role, disabled }: User) =>
    roles.includes(role) &&
    ![...BUILT_IN, me.name].includes(user) && (
      <>
        <Button
          kind="quiet"
          onClick={() =>
            change(
              () => admin.reissueToken({ user }).then(setIssued),
              `Replace the token of ${user}?`,
            )
          }
        >
          New token
        </Button>
        <Button
          kind="quiet"
          onClick={() => change(() => admin.updateUser({ user, disabled: !disabled }))}
        >
          {disabled ? "Enable" : "Disable"}
        </Button>
      </>
    );

  return (
    <div class="columns board-first">
      <Card
        title={counted(found.length, "user")}
        actions={<TextField label="Find" value={search} onChange={setSearch} />}
      >
        <Failure task={list} />
        <Failure task={changing} />
        {issued && (
          <>
            <Notice tone="good">
              The token of {issued.user}. Copy it now; it is shown only once.
            </Notice>
            <Copyable text={issued.token} />
          </>
        )}
        <Table
          rows={found.slice(0, MOST_ROWS)}
          columns={{
            User: ({ name }) => name,
            Name: ({ fullName }) => fullName,
            Role: ({ role }) => sentence(Role[role]),
            Access,
            "": actions,
          }}
        />
        {found.length > MOST_ROWS && (
          <p class="muted small">The first {MOST_ROWS}; search for others.</p>
        )}
      </Card>
      <div class="stack">
        <RosterImport onChange={list.refresh} />
        <Card title="Add one user">
          <AddUser
            roles={roles}
            onAdd={(user) => change(() => admin.createUser(user).then(setIssued))}
          />
        </Card>
        <SameCall
          call={callOf(AdminService.method.listUsers, {}, ["user", "list"], NEEDS_SERVER)}
        />
      </div>
    </div>
  );
}
