// Follows a training run, and shows the page afresh when it ends.

const run = document.querySelector("[data-run]");

async function follow() {
  try {
    const { id, step } = await (await fetch(run.dataset.url)).json();
    if (String(id) !== run.dataset.run) return location.reload();
    run.querySelector("[data-step]").textContent = step;
  } catch {
    // The server may be restarting; the next try will tell.
  }
  setTimeout(follow, 1000);
}

setTimeout(follow, 1000);
