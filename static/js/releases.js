// Follows a release's job, and shows the page afresh when it ends.
const notice = document.getElementById("release-job");
const POLL_MS = 700;

async function follow() {
  const reply = await fetch(notice.dataset.url).catch(() => null);
  if (reply?.ok) {
    const job = await reply.json();
    if (job.finished_at) return location.reload();
    const step = notice.querySelector("[data-step]");
    if (job.step && job.step !== step.textContent) step.textContent = job.step;
    const bar = notice.querySelector("progress");
    if (job.total) Object.assign(bar, { max: job.total, value: job.done });
    else bar.removeAttribute("value");
  }
  setTimeout(follow, POLL_MS);
}

if (notice) follow();
