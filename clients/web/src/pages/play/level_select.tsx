import { Select } from "@/ui/controls";
import { range } from "@/ui/format";
import { useGame } from "./calls";

interface Props {
  game: string;
  value: number;
  onChange(level: number): void;
}

export function LevelSelect({ game, value, onChange }: Props) {
  const levels = useGame(game)?.levels ?? value;
  return (
    <Select
      label="Level"
      choices={range(levels).map((index) => String(index + 1))}
      value={String(value)}
      onChange={(level) => onChange(Number(level))}
    />
  );
}
