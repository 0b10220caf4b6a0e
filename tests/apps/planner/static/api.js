// Requests to the server. Every failure becomes a Failure whose message is fit to show.

const TIMEOUT_MS = 20000;

export class Failure extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export async function request(method, path, data, key) {
  let response;
  try {
    response = await fetch(`/api${path}`, {
      method,
      headers: { ...(data && { "Content-Type": "application/json" }), ...(key && { "Idempotency-Key": key }) },
      body: data && JSON.stringify(data),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
  } catch {
    throw new Failure("We could not reach the server. Check your connection and try again.", 0);
  }
  if (response.status === 401) leave();
  const body = await response.json().catch(() => null);
  if (response.ok && body) return body;
  const explained = response.status < 500 && typeof body?.error === "string";
  throw new Failure(explained ? body.error : "Something went wrong. Please try again.", response.status);
}

export const get = (path) => request("GET", path);

export function leave() {
  document.getElementById("view").replaceChildren();
  location.replace("/login");
}
