import { useRef, useState } from "preact/hooks";
import { Button } from "./controls";

const MOST_SHOWN = 50_000;

/** A browser would break a line after an option's hyphens. */
const withWholeOptions = (text: string) =>
  text
    .split(/(--?[\w-]{1,20}=?)/)
    .map((part, index) => (index % 2 ? <span key={index}>{part}</span> : part));

/** `navigator.clipboard` exists only over TLS and on loopback. */
function copyText(text: string, from: Element) {
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  getSelection()?.selectAllChildren(from);
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return isCopied;
}

/** Text with a button that copies it. */
export function Copyable({ text }: { text: string }) {
  const block = useRef<HTMLPreElement>(null);
  const [copied, setCopied] = useState<string>();
  const copy = () => block.current && copyText(text, block.current) && setCopied(text);
  return (
    <div class="copyable">
      <pre ref={block}>
        {withWholeOptions(text.slice(0, MOST_SHOWN))}
        {text.length > MOST_SHOWN && "\n… and more; the button copies it all."}
      </pre>
      <Button icon={copied === text ? "check" : "copy"} label="Copy" kind="quiet" onClick={copy} />
    </div>
  );
}
