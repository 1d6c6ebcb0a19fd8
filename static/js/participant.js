// The pages before and after the annotation screen.

import "./copy.js";

// A double click on Start would join twice.
let lastSent = -Infinity;
addEventListener("submit", (event) => {
  if (event.timeStamp - lastSent < 5000) event.preventDefault();
  else lastSent = event.timeStamp;
});
addEventListener("pageshow", () => (lastSent = -Infinity));

// After a withdrawal, this browser's copy of the answers goes too.
const { forget } = document.querySelector("main").dataset;
for (const key of forget ? Object.keys(localStorage) : []) {
  if (key.startsWith(`locative:${forget}:`)) localStorage.removeItem(key);
}
