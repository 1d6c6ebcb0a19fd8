// While the review job runs, shows its progress, and then the new figures in place of the old.

const EVERY_MS = 1000;
const byId = (id, within = document) => within.getElementById(id);

let isTyping = false;
document.addEventListener("input", () => (isTyping = true));

async function fetchFigures() {
  try {
    const reply = await fetch(location.href, { headers: { "X-Following": "1" } });
    return byId("figures", new DOMParser().parseFromString(await reply.text(), "text/html"));
  } catch {
    return byId("figures"); // the server may be restarting; the next try will tell
  }
}

async function follow() {
  const figures = await fetchFigures();
  if (!figures) return;
  const isUpdating = "updating" in figures.dataset;
  if (isUpdating && figures.dataset.shown === byId("figures").dataset.shown) {
    byId("age").replaceWith(figures.querySelector("#age"));
  } else if (isTyping || document.activeElement.closest("#figures form") || document.querySelector(".queue")) {
    // Someone who is using a form or a queue keeps it, and chooses when to see the new figures.
    const link = Object.assign(document.createElement("a"), { href: location.href, textContent: "Show the new figures" });
    return byId("age").replaceChildren(link);
  } else {
    byId("figures").replaceWith(figures);
  }
  if (isUpdating) setTimeout(follow, EVERY_MS);
}

setTimeout(follow, EVERY_MS);
