// What a model has learnt, if it has a form that people can read.
import { sourceOf, type UploadedInput } from "@/api/input";
import { Copyable } from "@/ui/copyable";
import { Card } from "@/ui/layout";
import { useQuery } from "@/ui/task";
import { type DrawnNode, TreeDrawing } from "@/ui/tree_drawing";
import { learning } from "./calls";

const STATEMENT = /^ {2}n(\d+)(?: -> n(\d+))? \[label="((?:[^"\\]|\\.)*)"(, shape=box)?/gm;

/** Reads the Graphviz that the server writes for a tree. */
function treeOf(graphviz: string) {
  const nodes: DrawnNode[] = [];
  const nodeAt = (id: string) => {
    const node = nodes[Number(id)] ?? { parent: -1, text: "", edge: "", look: "" };
    nodes[Number(id)] = node;
    return node;
  };
  for (const [, id = "", child, label = "", isLeaf] of graphviz.matchAll(STATEMENT)) {
    const text = label.replace(/\\(.)/g, "$1").replaceAll("&amp;", "&");
    if (child) Object.assign(nodeAt(child), { parent: Number(id), edge: text });
    else Object.assign(nodeAt(id), { text, look: isLeaf ? "leaf" : "max" });
  }
  return nodes;
}

export function ModelView({ model }: { model: UploadedInput }) {
  const { result } = useQuery(
    (signal) =>
      learning.describeModel(
        { model: sourceOf(model), includeText: true, includeGraphviz: true },
        { signal },
      ),
    [model.sha256],
  );
  if (result?.graphviz.startsWith("digraph tree")) {
    return (
      <Card title="The tree">
        <TreeDrawing label="The decision tree" nodes={treeOf(result.graphviz)} />
      </Card>
    );
  }
  return result?.text ? (
    <Card title="The model">
      <Copyable text={result.text} />
    </Card>
  ) : null;
}
