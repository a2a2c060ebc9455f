// What takes the paper's place between drawings: the choice of a word, or the scores.

import { type Part, placed } from "./scene.ts";
import { Scores } from "./scores.tsx";

const PADDING = 14;

export function Panel({ scene, box }: Part) {
  const side = box.width - 2 * PADDING;
  const choices = scene.secret.map((word, index) => (
    <button
      id={`word ${index}`}
      label={word}
      width={Math.min(side, 320)}
      height={Math.min(60, side / 5)}
      fill="accent"
    />
  ));
  return (
    <column {...placed(box)} fill="surface" radius={8} gap={10} centered>
      {scene.isDrawer ? (
        [<text color="muted">Choose a word</text>, choices]
      ) : (
        <Scores scene={scene} box={{ ...box, width: side, height: side }} isLarge />
      )}
    </column>
  );
}
