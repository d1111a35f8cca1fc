import macro from "@examples/intrusion/alerts.jsonl";
import costs from "@examples/intrusion/costs.json";
import eve from "@examples/intrusion/eve.json";
import network from "@examples/intrusion/network.json";
import probabilities from "@examples/intrusion/probabilities.json";
import rules from "@examples/intrusion/rules.flip";
import { IntrusionService } from "@proto/intrusion_pb";
import { useState } from "preact/hooks";
import { clientOf } from "@/api/client";
import { callOf } from "@/api/commands";
import { example, sendable, sourceOf } from "@/api/input";
import { Select } from "@/ui/controls";
import { Editor } from "@/ui/editor";
import { dataLanguage } from "@/ui/editor_theme";
import { ExampleSelect } from "@/ui/example_select";
import { sentence } from "@/ui/format";
import { SameCall } from "@/ui/same_call";
import { Status, Unsolved } from "@/ui/status";
import { useStored } from "@/ui/stored";
import { useQuery } from "@/ui/task";
import { Workbench } from "@/ui/workbench";
import { AdviceView } from "./advice_view";

const FILES = {
  network: example("intrusion/network.json", network),
  alerts: example("intrusion/eve.json", eve),
  rules: example("intrusion/rules.flip", rules),
  probabilities: example("intrusion/probabilities.json", probabilities),
  costs: example("intrusion/costs.json", costs),
};
const EXAMPLES = {
  "A web server": FILES,
  "An office": { ...FILES, alerts: example("intrusion/alerts.jsonl", macro) },
};
type Name = keyof typeof FILES;
const NAMES = Object.keys(FILES) as Name[];
const BUILT_IN: Name[] = ["rules", "probabilities", "costs"];

export default function IntrusionPage() {
  const [files, update] = useStored("apps/intrusion", FILES);
  const [shown, setShown] = useState<Name>("network");
  const changed = BUILT_IN.filter((name) => !files[name].path);
  const sent: Name[] = ["network", "alerts", ...changed];
  const query = useQuery(
    async (signal) => {
      const sources = sent.map(async (name) => [name, await sendable(files[name], signal)]);
      const request = Object.fromEntries(await Promise.all(sources));
      return clientOf(IntrusionService).rankResponses(request, { signal });
    },
    [files],
    300,
  );
  const call = callOf(
    IntrusionService.method.rankResponses,
    Object.fromEntries(sent.map((name) => [name, sourceOf(files[name])])),
    ["respond", files.network, files.alerts, ...changed.flatMap((it) => [`--${it}`, files[it]])],
  );

  const controls = (
    <>
      <ExampleSelect
        examples={EXAMPLES}
        isShown={(it: typeof FILES) => NAMES.every((name) => it[name].text === files[name].text)}
        onPick={update}
      />
      <Select
        label="File"
        choices={NAMES.map((name) => [name, sentence(name)])}
        value={shown}
        onChange={(name) => setShown(name as Name)}
      />
    </>
  );
  const inputs = (
    <>
      <Editor
        key={shown}
        label={sentence(shown)}
        input={files[shown]}
        language={dataLanguage}
        onChange={(file) => update({ [shown]: file })}
      />
      <SameCall call={call} />
    </>
  );
  return (
    <Workbench controls={controls} inputs={inputs}>
      <Status task={query} doing="Weighing" />
      {query.result && <Unsolved outcome={query.result.outcome} />}
      {query.result && <AdviceView reply={query.result} />}
    </Workbench>
  );
}
