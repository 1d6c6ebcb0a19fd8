// While the review job runs, shows its progress, and then the new figures in place of the old.

const EVERY_MS = 1000;
const byId = (id, within = document) => within.getElementById(id);
const wanted = Number(byId("figures")?.dataset.wanted);

let isTyping = false;
document.addEventListener("input", () => (isTyping = true));

async function follow() {
  try {
    const reply = await fetch(location.href, { headers: { "X-Following": "1" } });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    const figures = byId("figures", page);
    if (!figures) return;
    const isDone = !("updating" in figures.dataset) || Number(figures.dataset.shown) >= wanted;
    if (isDone) return show(figures);
    byId("age").replaceWith(byId("age", page));
  } catch {
    // The server may be restarting; the next try will tell.
  }
  setTimeout(follow, EVERY_MS);
}

/** Someone who is using a form keeps it, and chooses when to see the new figures. */
function show(figures) {
  if (!isTyping && !document.activeElement.closest("#figures form")) return byId("figures").replaceWith(figures);
  const link = Object.assign(document.createElement("a"), { href: location.href, textContent: "Show the new figures" });
  byId("age").replaceChildren(link);
}

if (byId("figures")) setTimeout(follow, EVERY_MS);
