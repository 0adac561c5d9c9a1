import { pick, seededRandom } from "../common/random.js";

/**
 * Carries JSON between the world and its clients. Like a socket, each connection keeps its own order in each
 * direction; only the order between connections can change.
 */
export class Network {
  /** Packets in flight, oldest first. */
  #packets = [];
  #held = new Set();
  #holdAll = false;
  #random = null;
  #scheduled = false;
  #refusal = null;

  /** How many packets have ever been sent: it stands still when the table is quiet. */
  sent = 0;

  /** @param latency milliseconds for a round trip. It may be changed at any time. */
  constructor(latency = 0) {
    this.latency = latency;
  }

  /** Stops delivery to and from some clients, or all of them, until `release`. */
  hold(...clients) {
    if (!clients.length) this.#holdAll = true;
    for (const client of clients) this.#held.add(client.connectionId);
  }

  release(...clients) {
    if (!clients.length) this.#holdAll = false;
    for (const id of clients.length ? clients.map((client) => client.connectionId) : this.#held) this.#held.delete(id);
    this.#schedule();
  }

  /** Makes the server refuse each write for which `test(operation, user)` is true. `refuse(null)` ends it. */
  refuse(test) {
    this.#refusal = test;
  }

  refuses(operation, user) {
    return Boolean(this.#refusal?.(operation, user));
  }

  /** From now on, the connection that delivers next is chosen at random. */
  chaos({ seed }) {
    this.#random = seededRandom(seed);
  }

  get busy() {
    return this.#packets.some((packet) => this.#mayTravel(packet));
  }

  send(connectionId, direction, text, deliver) {
    this.sent++;
    this.#packets.push({
      connectionId,
      direction,
      text,
      deliver,
      due: this.latency && performance.now() + this.latency / 2,
    });
    this.#schedule();
  }

  /** Loses whatever is in flight on a connection. */
  drop(connectionId) {
    this.#packets = this.#packets.filter((packet) => packet.connectionId !== connectionId);
  }

  #mayTravel(packet) {
    return !this.#holdAll && !this.#held.has(packet.connectionId);
  }

  #schedule() {
    if (this.#scheduled) return;
    this.#scheduled = true;
    setImmediate(() => {
      this.#scheduled = false;
      this.#deliverOne();
    });
  }

  #deliverOne() {
    const free = this.#packets.filter((packet) => this.#mayTravel(packet));
    if (!free.length) return;
    const { connectionId, direction } = this.#random ? pick(this.#random, free) : free[0];
    const packet = free.find((other) => other.connectionId === connectionId && other.direction === direction);
    if (packet.due > performance.now()) return this.#schedule();
    this.#packets.splice(this.#packets.indexOf(packet), 1);
    this.#schedule();
    packet.deliver(packet.text);
  }
}
