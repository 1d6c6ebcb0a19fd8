// Makes every <button data-copy="ID"> copy the text of the element with that id.

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const source = document.getElementById(button.dataset.copy);
  // Selected as well: without HTTPS there is no clipboard API, and the older command needs it.
  if (source.select) source.select();
  else getSelection().selectAllChildren(source);
  const copied = await navigator.clipboard?.writeText(source.value ?? source.textContent).then(() => true, () => false);
  if (!copied && !document.execCommand("copy")) return;
  button.dataset.label ??= button.textContent;
  button.textContent = button.dataset.copied ?? "Copied";
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
});
