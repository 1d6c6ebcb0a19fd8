// The photo on its stage: fitted, zoomed and moved.

import { drawBoxes } from "./boxes.js";
import { area } from "./labels.js";
import { $, t } from "./page.js";
import { photoOf } from "./preload.js";

const MARGIN = 6; // so that a box on the photo's edge shows its whole line
const MAX_ZOOM = 12;
const stage = $("stage");

export const photo = { ready: false, onready() {} };

let task;
let image;
let zoom = 1;
let centre = null; // the point of the photo in the middle of the stage, once somebody has moved it
let view = { x: 0, y: 0, scale: 1 };

/** Where the photo starts along one axis: centred if it fits, else with no gap at either end. */
function offset(room, length, wanted) {
  if (length <= room - 2 * MARGIN) return (room - length) / 2;
  return Math.max(room - MARGIN - length, Math.min(room / 2 - wanted, MARGIN));
}

function smallerBoxCentre() {
  const [[left, top, right, bottom]] = [task.subject.box, task.object.box].sort((a, b) => area(a) - area(b));
  return [(left + right) / 2, (top + bottom) / 2];
}

function draw() {
  const [width, height] = [stage.clientWidth, stage.clientHeight];
  if (!task || !width) return;
  const scale = zoom * Math.min((width - 2 * MARGIN) / task.width, (height - 2 * MARGIN) / task.height);
  const [wantedX, wantedY] = centre ?? smallerBoxCentre();
  const x = offset(width, task.width * scale, wantedX * scale);
  const y = offset(height, task.height * scale, wantedY * scale);
  view = { x, y, scale };
  Object.assign(image.style, {
    width: `${task.width * scale}px`, height: `${task.height * scale}px`, translate: `${x}px ${y}px`,
  });
  stage.classList.toggle("zoomed", zoom > 1);
  $("zoom-out").setAttribute("aria-disabled", zoom === 1);
  drawBoxes(task, (box) => box.map((side, index) => side * scale + (index % 2 ? y : x)), [0, 0, width, height]);
}

function noteLoading() {
  photo.ready = image.complete && image.naturalWidth > 0;
  stage.classList.toggle("loading", !photo.ready);
  $("photo-status").textContent = t(image.complete ? "photo_failed" : "photo_loading");
  if (photo.ready) photo.onready();
}

export function showPhoto(next) {
  if (next.pair !== task?.pair) [zoom, centre] = [1, null];
  task = next;
  image = photoOf(task);
  image.alt = t("photo_alt", { subject: task.subject.name, object: task.object.name });
  image.onload = image.onerror = noteLoading;
  if (!image.isConnected) $("photo").replaceChildren(image);
  showBoxes(true);
  noteLoading();
  draw();
}

/** Zooms about a point of the stage, or else towards the smaller box. */
export function zoomBy(factor, point) {
  const next = Math.max(1, Math.min(zoom * factor, MAX_ZOOM));
  if (point) {
    const scale = (view.scale * next) / zoom;
    centre = [
      (point[0] - view.x) / view.scale + (stage.clientWidth / 2 - point[0]) / scale,
      (point[1] - view.y) / view.scale + (stage.clientHeight / 2 - point[1]) / scale,
    ];
  }
  zoom = next < 1.01 ? 1 : next;
  if (zoom === 1) centre = null;
  draw();
}

export function moveBy(dx, dy) {
  if (zoom === 1) return;
  centre = [(stage.clientWidth / 2 - view.x - dx) / view.scale, (stage.clientHeight / 2 - view.y - dy) / view.scale];
  draw();
}

export const isZoomed = () => zoom > 1;

/** Shows or hides the boxes; without an argument, switches. */
export function showBoxes(shown = stage.classList.contains("bare")) {
  stage.classList.toggle("bare", !shown);
  $("hide-boxes").setAttribute("aria-pressed", !shown);
}

new ResizeObserver(draw).observe(stage);
