import { Button } from "@/ui/controls";

interface Props {
  legal: string[];
  isOpen?: boolean;
  onMove(move: string): void;
}

/** A button for each move, for whoever cannot or would rather not use the board. */
export const LegalMoves = ({ legal, isOpen, onMove }: Props) => (
  <details open={isOpen}>
    <summary>Legal moves</summary>
    <div class="atoms">
      {legal.map((move) => (
        <Button key={move} onClick={() => onMove(move)}>
          {move}
        </Button>
      ))}
    </div>
  </details>
);
