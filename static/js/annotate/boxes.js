// The two boxes and their labels. The subject is always amber and solid, the object blue and
// dashed: one rule for the whole hour, and the photo itself changes when the order flips.

import { area, intersection, placeLabels } from "./labels.js";
import { $ } from "./page.js";

const OUTSET = 3; // the line runs outside the box, so that it hides nothing of a small object
const SMALL = 48;
const TINY = 16;
const RING = 17;

function outline([left, top, right, bottom]) {
  return `M${left} ${top}H${right}V${bottom}H${left}z`;
}

/** A ring leads the eye to a box too small to notice. */
function ring([left, top, right, bottom]) {
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  return `M${x - RING} ${y}a${RING} ${RING} 0 0 0 ${2 * RING} 0a${RING} ${RING} 0 0 0 ${-2 * RING} 0`;
}

/** `toStage` turns a box in the photo's pixels into one in the stage's. */
export function drawBoxes(task, toStage, stage) {
  // By number, so that the labels keep their places when the order flips.
  const roles = ["subject", "object"].sort((a, b) => task[a].number - task[b].number);
  const visible = roles.map((role) => {
    const box = toStage(task[role].box).map((side, index) => side + (index < 2 ? -OUTSET : OUTSET));
    const size = Math.max(box[2] - box[0], box[3] - box[1]);
    const tiny = size < TINY;
    $(`${role}-box`).classList.toggle("fine", size < SMALL);
    for (const path of $(`${role}-box`).children) path.setAttribute("d", outline(box) + (tiny ? ring(box) : ""));
    const reach = tiny ? RING - (box[3] - box[1]) / 2 : 0;
    return intersection([box[0], box[1] - reach, box[2], box[3] + reach], stage);
  });

  const labels = roles.map((role, index) =>
    Object.assign($(`${role}-label`), { textContent: task[role].name, hidden: !area(visible[index]) }));
  const sizes = labels.map((label) => [label.offsetWidth || 1, label.offsetHeight || 1]);
  placeLabels(visible, sizes, stage).forEach(([x, y], index) => {
    labels[index].style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
  });
}
