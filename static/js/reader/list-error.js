// What ends the reading of a list: an error, or a service that does not answer.

/** A list could not be read. The message is for the reader. */
export class ListError extends Error {
  /** @param {string} message @param {boolean} [mayPass] Whether trying again can help. */
  constructor(message, mayPass = false) {
    super(message);
    this.mayPass = mayPass;
  }
}

/** Safari 17.0 lacks AbortSignal.any, which would join the two. @param {AbortSignal} signal @param {number} milliseconds */
export function withTimeout(signal, milliseconds) {
  signal.throwIfAborted();
  const either = new AbortController();
  for (const reason of [signal, AbortSignal.timeout(milliseconds)])
    reason.addEventListener("abort", () => either.abort());
  return either.signal;
}
