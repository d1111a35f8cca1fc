import { type Call, cliCommand, curlCommand } from "@/api/commands";
import { Switch } from "./controls";
import { Copyable } from "./copyable";
import { Card } from "./layout";
import { useStored } from "./stored";

const TOOLS = ["CLI", "curl"] as const;

/** What a page asks of the server, as a command to paste. */
export function SameCall({ call, title }: { call: Call; title?: string }) {
  const [{ tool }, update] = useStored("commands", { tool: "CLI" as (typeof TOOLS)[number] });
  const needs = tool === "CLI" ? call.needs : "Set LYCEUM_TOKEN to your token.";
  return (
    <Card
      title={title ?? "The same call"}
      actions={
        <Switch label="Tool" choices={TOOLS} value={tool} onChange={(tool) => update({ tool })} />
      }
    >
      <Copyable text={tool === "CLI" ? cliCommand(call) : curlCommand(call, location.origin)} />
      {needs && <p class="muted small">{needs}</p>}
    </Card>
  );
}
