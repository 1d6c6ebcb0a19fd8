// An image's page: pointing at a noun singles out its boxes, and options apply at once.

const mentionOf = (element) => element.closest?.(".noun")?.className.match(/mention-\d+/)?.[0];

document.addEventListener("pointerover", ({ target }) => {
  const mention = mentionOf(target);
  for (const element of document.querySelectorAll(".photo .box, .photo .noun")) {
    element.classList.toggle("faded", Boolean(mention) && !element.classList.contains(mention));
  }
});

let latest;

// The page is fetched and its parts swapped, so that the form keeps the keyboard's focus.
async function describeAgain(form) {
  const address = `${form.action}?${new URLSearchParams(new FormData(form))}`;
  latest = address;
  const reply = await fetch(address).catch(() => null);
  const text = reply?.ok && !reply.redirected ? await reply.text() : null;
  if (address !== latest) return;
  if (text === null) return location.assign(address);
  const fresh = new DOMParser().parseFromString(text, "text/html");
  for (const part of document.querySelectorAll("[data-described]")) {
    part.replaceChildren(...fresh.getElementById(part.id).childNodes);
  }
  history.replaceState(null, "", address);
}

const form = document.querySelector("form.options");
form.querySelector(".actions").hidden = true;
form.addEventListener("change", () => form.reportValidity() && describeAgain(form));
