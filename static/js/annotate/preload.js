// Photos, fetched and decoded before they are needed.

const RETRY_MS = 2000;
const photos = new Map();

/** The task's <img>. One that fails to load tries again until it is no longer wanted. */
export function photoOf({ image_url: url }) {
  if (!photos.has(url)) {
    const photo = Object.assign(new Image(), { draggable: false, src: url });
    photo.addEventListener("load", () => photo.decode().catch(() => {}));
    photo.addEventListener("error", () => {
      setTimeout(() => photos.get(url) === photo && (photo.src = url), RETRY_MS);
    });
    photos.set(url, photo);
  }
  return photos.get(url);
}

/** Loads these tasks' photos and lets go of all others, so that an hour's work holds few. */
export function keepPhotos(tasks) {
  const wanted = new Set(tasks.map((task) => task.image_url));
  for (const url of photos.keys()) if (!wanted.has(url)) photos.delete(url);
  tasks.forEach(photoOf);
}
