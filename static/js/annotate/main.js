// Connects the buttons and starts the annotation screen.

import "../copy.js";
import "./gestures.js";
import { openDialog, showHelp } from "./dialogs.js";
import * as finder from "./finder.js";
import * as flow from "./flow.js";
import { ZOOM_STEP } from "./keys.js";
import { $ } from "./page.js";
import { showBoxes, zoomBy } from "./photo.js";
import { finish } from "./sync.js";

const askFinish = () => $("finishing").showModal();

const BUTTONS = {
  submit: flow.submit,
  back: flow.goBack,
  "rest-back": flow.goBack,
  "skip-open": flow.skip,
  accept: flow.acceptSuggestions,
  "help-open": showHelp,
  "hide-boxes": () => showBoxes(),
  "zoom-in": () => zoomBy(ZOOM_STEP),
  "zoom-out": () => zoomBy(1 / ZOOM_STEP),
  "finish-open": askFinish,
  "rest-finish": askFinish,
  "finish-confirm": finish,
  reload: () => location.reload(),
};

for (const [id, action] of Object.entries(BUTTONS)) {
  $(id).addEventListener("click", ({ detail: clicks }) => {
    // After the mouse, Enter should submit, not press this button again.
    if (clicks) $(id).blur();
    action();
    if (clicks && flow.isWorking() && !openDialog()) finder.focus();
  });
}

// A page restored by the Back button holds an old queue.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

flow.begin();
