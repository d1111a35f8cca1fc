// Which of nine places have a pip, for each number.
const PLACES = ["", "4", "26", "246", "0268", "02468", "023568"];

/** A face of a die or half of a domino, in a square of 24. */
export const Pips = ({ count }: { count: number }) => (
  <>
    {[...(PLACES[count] ?? "")].map(Number).map((place) => (
      <circle key={place} cx={6 + 6 * (place % 3)} cy={6 + 6 * Math.floor(place / 3)} r="2.1" />
    ))}
  </>
);
