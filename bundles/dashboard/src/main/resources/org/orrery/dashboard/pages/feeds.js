// Keeps fresh what the page shows, and nothing else.

import { Refusal, read } from "./api.js";
import { refresh } from "./screen.js";

const LEAST_PAUSE_MILLIS = 1000;

/** Pauses are this many times longer than a request takes, which spares a busy mapper and a slow link. */
const PAUSE_FACTOR = 3;

/** How long an answer may be overdue before the last one counts as stale. */
const GRACE_MILLIS = 3000;

/** @type {Map<string, Feed<any>>} */
const feeds = new Map();

/** @type {Set<string>} */
let wanted = new Set();

/**
 * One thing that is asked for again and again.
 * @template T
 */
export class Feed {
  /** @type {T | undefined} */
  data;
  /** @type {Error | undefined} */
  error;
  freshAt = performance.now();
  /** Whether its own view says when it is stale, and not the page. */
  speaksForItself = false;
  #pause = LEAST_PAUSE_MILLIS;
  #timer = 0;
  #turn = 0;
  #load;

  /** @param {(last: T | undefined) => Promise<T>} load */
  constructor(load) {
    this.#load = load;
    this.poll();
  }

  /** A refusal is an answer too, and a fresh one. */
  get isStale() {
    const isFailing =
      this.error && !(this.error instanceof Refusal && (this.error.isFirm || this.error.isPending));
    return Boolean(isFailing) || performance.now() - this.freshAt > 2 * this.#pause + GRACE_MILLIS;
  }

  async poll() {
    this.stop();
    const turn = this.#turn;
    const began = performance.now();
    const outcome = await this.#load(this.data).then(
      (data) => ({ data }),
      (error) => ({ error }),
    );
    if (turn !== this.#turn) {
      return;
    }
    this.error = "error" in outcome ? outcome.error : undefined;
    if ("data" in outcome || (outcome.error instanceof Refusal && outcome.error.isFirm)) {
      this.data = "data" in outcome ? outcome.data : undefined;
      this.freshAt = performance.now();
      this.#pause = Math.max(LEAST_PAUSE_MILLIS, PAUSE_FACTOR * (this.freshAt - began));
    }
    // A tab that nobody sees costs the cluster nothing.
    if (!document.hidden) {
      this.#timer = setTimeout(() => this.poll(), this.isStale ? LEAST_PAUSE_MILLIS : this.#pause);
    }
    refresh();
  }

  /** Cuts a long pause short, since the data is known to have changed. */
  hurry() {
    if (this.#timer && !this.error && performance.now() - this.freshAt > LEAST_PAUSE_MILLIS) {
      this.poll();
    }
  }

  stop() {
    this.#turn++;
    clearTimeout(this.#timer);
    this.#timer = 0;
  }
}

/**
 * The feed of an address, which runs for as long as each rendering asks for it.
 * @template T
 * @param {string} address
 * @param {(last: T | undefined) => Promise<T>} [load]
 * @returns {Feed<T>}
 */
export function watch(address, load = () => read(address)) {
  wanted.add(address);
  const feed = feeds.get(address) ?? new Feed(load);
  feeds.set(address, feed);
  return feed;
}

/** Ends a rendering: stops the feeds that it did not ask for, and returns the others. */
export function settle() {
  for (const [address, feed] of feeds) {
    if (!wanted.has(address)) {
      feed.stop();
      feeds.delete(address);
    }
  }
  wanted = new Set();
  return [...feeds.values()];
}

export function pollAll() {
  for (const feed of feeds.values()) {
    feed.poll();
  }
}

document.addEventListener("visibilitychange", () => document.hidden || pollAll());
