// Where a box's label goes. Rectangles are [left, top, right, bottom], in pixels of the stage.

const GAP = 3;

export const area = ([left, top, right, bottom]) => Math.max(right - left, 0) * Math.max(bottom - top, 0);

export function intersection(a, b) {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
}

const overlap = (a, b) => area(intersection(a, b));
const clamp = (value, high) => Math.max(0, Math.min(value, high));

/** Places around and then inside the box, the most natural first, each kept on the stage. */
function candidates([left, top, right, bottom], [width, height], stage) {
  const corners = (ys, inset) => ys.flatMap((y) => [[left + inset, y], [right - width - inset, y]]);
  return [
    ...corners([top - height - GAP, bottom + GAP], -GAP),
    ...corners([top + GAP, bottom - height - GAP], GAP),
    [right + GAP, top],
    [left - width - GAP, top],
  ].map(([wantedX, wantedY]) => {
    const [x, y] = [clamp(wantedX, stage[2] - width), clamp(wantedY, stage[3] - height)];
    return [x, y, x + width, y + height];
  });
}

/** A rectangle for each of two labels, such that they hide little and never each other. */
export function placeLabels(boxes, sizes, stage) {
  const options = boxes.map((box, index) =>
    candidates(box, sizes[index], stage).map((label, rank) => {
      const hidden = boxes.reduce((sum, any) => sum + overlap(label, any) / Math.max(area(any), 1), 0);
      // A label on the other box could be taken for that box's.
      const astray = overlap(label, boxes[1 - index]) / area(label);
      return { label, cost: rank + 60 * hidden + 4 * astray };
    }));
  const pairs = options[0].flatMap((first) =>
    options[1].map((second) => ({
      labels: [first.label, second.label],
      cost: first.cost + second.cost + (overlap(first.label, second.label) ? 1000 : 0),
    })));
  return pairs.reduce((best, pair) => (pair.cost < best.cost ? pair : best)).labels;
}
