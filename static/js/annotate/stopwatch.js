// The time spent on a task. It runs only while the photo has loaded and the tab is in view.

let banked = 0;
let since = null;
let wanted = false;

export function seconds() {
  return Math.round(1000 * banked + (since === null ? 0 : performance.now() - since)) / 1000;
}

function update() {
  banked = seconds();
  since = wanted && !document.hidden ? performance.now() : null;
}

export function reset(start = 0) {
  [banked, since, wanted] = [start, null, false];
}

export function run(running = true) {
  wanted = running;
  update();
}

document.addEventListener("visibilitychange", update);
