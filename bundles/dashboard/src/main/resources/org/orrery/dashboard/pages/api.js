// Requests to the HTTP API.

/** The kinds of refusal that the same request would meet again. */
const FIRM = ["invalid", "forbidden", "unknown", "wrong_method", "too_large"];
const PATIENCE_MILLIS = 60_000;
const PAUSE_MILLIS = 300;

/** The cluster has answered, and says no. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {string} [kind]
   */
  constructor(message, kind = "") {
    super(message);
    this.isPending = kind === "pending";
    /** Whether asking again would be of no use, unless something else changes first. */
    this.isFirm = FIRM.includes(kind);
  }
}

/**
 * Makes an address of the API from a template, in which each value stays one name.
 * @param {TemplateStringsArray} parts
 * @param {(string | number)[]} names
 */
export const route = (parts, ...names) =>
  `../v1/${String.raw(parts, ...names.map(encodeURIComponent))}`;

/**
 * @param {string} address
 * @param {RequestInit} [options]
 */
export async function request(address, options = { signal: AbortSignal.timeout(PATIENCE_MILLIS) }) {
  const answer = await fetch(address, options).catch(() => {
    throw new Error("nothing answers; is ‘orrery ui’ still running?");
  });
  if (!answer.ok) {
    const body = await answer.json().catch(() => ({ error: `HTTP status ${answer.status}` }));
    throw new Refusal(body.error, body.kind);
  }
  return answer;
}

/** @param {string} address */
export const read = async (address) => (await request(address)).json();

/**
 * Changes something, and returns once that is safe. Every request of the API can be repeated.
 * @param {string} method
 * @param {string} address
 * @param {BodyInit} [body]
 */
export async function order(method, address, body) {
  for (;;) {
    try {
      return await request(address, { method, body });
    } catch (error) {
      if (!(error instanceof Refusal && error.isPending)) {
        throw error;
      }
      await new Promise((resume) => setTimeout(resume, PAUSE_MILLIS));
    }
  }
}
