import { useState } from "preact/hooks";
import { Button, Form, TextField } from "@/ui/controls";
import { Card } from "@/ui/layout";
import { Failure } from "@/ui/status";
import type { Task } from "@/ui/task";
import { Brand } from "./brand";

export function SignIn({ task, onToken }: { task: Task<void>; onToken(token: string): void }) {
  const [token, setToken] = useState("");
  return (
    <main class="sign-in">
      <Brand />
      <h1>Plan, play, classify and infer</h1>
      <Card>
        <Form onSubmit={() => onToken(token.trim())}>
          <TextField
            label="Your token"
            type="password"
            placeholder="lyc_…"
            required
            isWide
            value={token}
            onChange={setToken}
          />
          <Button type="submit" kind="primary" disabled={task.isRunning}>
            Sign in
          </Button>
        </Form>
        <Failure task={task} />
        <p class="muted small">
          Paste the token that your course gave you; this browser does not keep it. If you run the
          server, <code>lyceum web</code> prints a link that signs you in.
        </p>
      </Card>
    </main>
  );
}
