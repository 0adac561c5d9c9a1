import { reportError } from "./stand-in.js";

/** A client's line to the server. A request's own result comes back in order with everyone else's changes. */
export class Socket {
  #send;
  #requests = new Map();
  #lastRequest = 0;
  #handlers;
  #backlog = [];

  constructor(send) {
    this.#send = send;
  }

  /** Starts to act on messages, beginning with those that came while the client was loading. */
  listen(handlers) {
    this.#handlers = handlers;
    for (const message of this.#backlog.splice(0)) this.receive(message);
  }

  /** Sends operations that succeed or fail together, and resolves to what each of them touched. */
  request(operations) {
    return this.#ask({ operations });
  }

  /** Resolves to the sources in a compendium that have each value in the query. */
  read(pack, query) {
    return this.#ask({ pack, query });
  }

  #ask(message) {
    return new Promise((resolve, reject) => {
      this.#requests.set(++this.#lastRequest, { resolve, reject });
      this.#send({ requestId: this.#lastRequest, ...message });
    });
  }

  receive(message) {
    if (!this.#handlers) return void this.#backlog.push(message);
    const request = this.#requests.get(message.requestId);
    this.#requests.delete(message.requestId);
    if (message.kind === "refused") {
      ui.notifications.error(message.message);
      return request.reject(new Error(message.message));
    }
    try {
      const result = this.#handlers[message.kind](message);
      request?.resolve(result);
    } catch (error) {
      reportError(error, "Applying a change from the server");
      request?.reject(error);
    }
  }
}
