// For <form data-editing>: says when there are unsaved changes, and keeps its preview current.

const PAUSE_MS = 250;

for (const form of document.querySelectorAll("form[data-editing]")) {
  const note = form.querySelector("[data-unsaved]");
  let isUnsaved = false;
  let timer, request;

  form.addEventListener("input", () => {
    isUnsaved = true;
    note.hidden = false;
    clearTimeout(timer);
    if (form.dataset.preview) timer = setTimeout(preview, PAUSE_MS);
  });
  // The link that is shown belongs to the saved platform, so it must not be copied for another.
  form.addEventListener("input", ({ target }) => {
    if (!["platform", "entry", "id_parameter"].includes(target.name)) return;
    form.querySelector("[data-saved-link]").hidden = true;
    form.querySelector("[data-link-to-come]").hidden = false;
  });
  form.addEventListener("submit", () => {
    isUnsaved = false;
    note.textContent = "Saving…";
  });
  addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());

  async function preview() {
    request?.abort();
    request = new AbortController();
    const body = new URLSearchParams(new FormData(form));
    body.set("preview", "yes");
    try {
      const options = { method: "POST", body, redirect: "error", signal: request.signal };
      const reply = await fetch(form.action, options);
      if (reply.ok) document.getElementById(form.dataset.preview).innerHTML = await reply.text();
    } catch {
      // The last preview stays, and saving reports whatever is wrong.
    }
  }
}

document.addEventListener("click", (event) => {
  const question = event.target.closest("[data-confirm]")?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
