import { Button } from "@/ui/controls";
import type { Query, Task } from "@/ui/task";

interface Props {
  described: Query<unknown>;
  moving: Task<unknown>;
  onGoOn(): void;
}

/** Buttons for a game that a failure or the user has stopped. */
export const Recovery = ({ described, moving, onGoOn }: Props) => (
  <>
    {(moving.wasCancelled || moving.error) && <Button onClick={onGoOn}>Go on</Button>}
    {described.error && <Button onClick={described.refresh}>Try again</Button>}
  </>
);
