// Shows how far an upload has got, and then follows its job. The form also works without this.

const POLL_MS = 1000;
const element = (id) => document.getElementById(id);
const megabytes = (bytes) => (bytes / 1e6).toLocaleString("en", { maximumFractionDigits: 1 });
let isSending = false;

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.id !== "upload") return;
  event.preventDefault();
  const { files: [file], dataset: { most } } = form.elements.file;
  if (file.size > most) return refuse(`${file.name} is over the limit of ${most / 1e9} GB. Upload it in parts.`);

  // Not fetch: it cannot report an upload's progress.
  const request = new XMLHttpRequest();
  request.open("POST", form.action);
  request.responseType = "document";
  request.upload.onprogress = ({ loaded, total }) => {
    element("sending").querySelector("progress").value = loaded / total;
    element("sent").textContent = loaded < total
      ? `Uploading: ${megabytes(loaded)} of ${megabytes(total)} MB. Keep this page open.`
      : "Storing the file.";
  };
  request.onloadend = () => {
    showSending(false);
    if (request.response?.getElementById("upload")) {
      replace(request.response, "imports", "upload", "earlier");
      scrollTo(0, 0);
    } else if (request.status === 413) {
      refuse("The web server in front of Locative refuses a file of this size. Upload it in parts, or ask your administrator.");
    } else {
      refuse("The upload did not go through. Check your connection, reload this page and try again.");
    }
  };
  request.send(new FormData(form));
  showSending(true);
});

addEventListener("beforeunload", (event) => isSending && event.preventDefault());

function showSending(now) {
  isSending = now;
  element("sending").hidden = !now;
  element("refusal").hidden = true;
  element("upload").querySelector("button").disabled = now;
}

function refuse(message) {
  Object.assign(element("refusal"), { hidden: false, textContent: message });
}

function replace(page, ...ids) {
  for (const id of ids) element(id).replaceWith(page.getElementById(id) ?? element(id));
}

while (true) {
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  if (!element("imports").hasAttribute("data-pending")) continue;
  const html = await fetch(location.pathname).then((reply) => reply.text(), () => "");
  replace(new DOMParser().parseFromString(html, "text/html"), "imports", "earlier");
}
