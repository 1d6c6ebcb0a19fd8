// One request to the API, with its failures sorted into those worth retrying and those not.

import { config } from "./page.js";

const TIMEOUT_MS = 20_000;
const TRY_AGAIN = [408, 425, 429];

/** Resolves to {queue}, to {status, detail} for a refusal, or to {retry: true}. Never rejects. */
export async function request(method, url, body) {
  try {
    const response = await fetch(url, {
      method,
      headers: { Authorization: `Bearer ${config.token}`, "Content-Type": "application/json" },
      body: JSON.stringify(body),
      keepalive: true, // an answer sent as the tab closes still arrives
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const { status } = response;
    if (status >= 500 || TRY_AGAIN.includes(status)) return { retry: true };
    // A proxy's or a Wi-Fi portal's page is not the server's word, whatever its status.
    const reply = await response.json();
    if (response.ok && reply.tasks) return { queue: reply };
    return !response.ok && reply.detail ? { status, detail: reply.detail } : { retry: true };
  } catch {
    return { retry: true };
  }
}
