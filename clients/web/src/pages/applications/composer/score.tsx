// A tune as a score, and as sound.
import abcjs, { type TuneObject } from "abcjs";
import Svg from "abcjs/src/write/svg";
import { useEffect, useState } from "preact/hooks";
import { Button } from "@/ui/controls";
import { useEffectOf } from "@/ui/task";
import { useWidth } from "@/ui/width";

// Its one style sheet is for dragging notes, and the content security policy would refuse it.
Svg.prototype.insertStyles = () => {};

const NARROW = 520;

export function Score({ abc }: { abc: string }) {
  const [element, width] = useWidth<HTMLDivElement>();
  useEffectOf([abc, width], () => {
    if (!element.current || width === 0) return;
    // A phone gets two bars to a line, in smaller print.
    const isNarrow = width < NARROW;
    const text = isNarrow ? abc.replace(/^([^|\n]*\|[^|\n]*\|) /gm, "$1\n") : abc;
    abcjs.renderAbc(element.current, text, {
      responsive: "resize",
      staffwidth: isNarrow ? 400 : Math.max(width - 30, 680),
      selectTypes: false,
    });
  });
  return (
    <div>
      <div ref={element} />
    </div>
  );
}

/** The sounds of abcjs come from another host, so plain oscillators play its notes. */
function sound(tune: TuneObject, audio: AudioContext, onEnd: () => void) {
  const wholeSeconds = tune.millisecondsPerMeasure() / 1000 / tune.getBarLength();
  const notes = tune
    .setUpAudio({})
    .tracks.flatMap((track, index) =>
      track.flatMap((item) => (item.cmd === "note" ? { ...item, isMelody: index === 0 } : [])),
    );
  const origin = audio.currentTime + 0.1;
  let sounding = notes.length;
  for (const { start, duration, pitch, isMelody } of notes) {
    const from = origin + start * wholeSeconds;
    const to = from + duration * wholeSeconds;
    const frequency = 440 * 2 ** ((pitch - 69) / 12);
    const voice = new OscillatorNode(audio, { type: "triangle", frequency });
    const level = new GainNode(audio, { gain: 0 });
    level.gain.setTargetAtTime(isMelody ? 0.3 : 0.07, from, 0.005);
    level.gain.setTargetAtTime(0, to - 0.03, 0.015);
    voice.connect(level).connect(audio.destination);
    voice.onended = () => --sounding === 0 && onEnd();
    voice.start(from);
    voice.stop(to + 0.1);
  }
}

/** Give it the tune as its key, so that a new tune stops the old one. */
export function PlayButton({ abc }: { abc: string }) {
  const [audio, setAudio] = useState<AudioContext>();
  useEffect(() => () => void audio?.close(), [audio]);
  const stop = () => setAudio(undefined);
  const play = () => {
    const context = new AudioContext();
    sound(abcjs.parseOnly(abc)[0], context, stop);
    setAudio(context);
  };
  return (
    <Button icon={audio ? "pause" : "play"} onClick={audio ? stop : play}>
      {audio ? "Stop" : "Play"}
    </Button>
  );
}
