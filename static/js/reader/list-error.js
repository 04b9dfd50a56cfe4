/** A list could not be read. The message is for the reader. */
export class ListError extends Error {
  /** @param {string} message @param {boolean} [mayPass] Whether trying again can help. */
  constructor(message, mayPass = false) {
    super(message);
    this.mayPass = mayPass;
  }
}
