// Wheel, drag, pinch and double tap on the photo.

import { $ } from "./page.js";
import { isZoomed, moveBy, zoomBy } from "./photo.js";

const stage = $("stage");
const pointers = new Map();

function pointOf({ clientX, clientY }) {
  const { left, top } = stage.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]) || 1;

stage.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoomBy(Math.exp(-Math.max(-50, Math.min(event.deltaY, 50)) / 200), pointOf(event));
}, { passive: false });

stage.addEventListener("dblclick", (event) => zoomBy(isZoomed() ? 0 : 3, pointOf(event)));

stage.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  stage.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, pointOf(event));
});

stage.addEventListener("pointermove", (event) => {
  const from = pointers.get(event.pointerId);
  if (!from) return;
  const to = pointOf(event);
  const other = [...pointers.values()].find((point) => point !== from);
  pointers.set(event.pointerId, to);
  if (other) zoomBy(distance(to, other) / distance(from, other), other);
  else moveBy(to[0] - from[0], to[1] - from[1]);
});

stage.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
