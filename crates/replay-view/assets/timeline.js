// A replay's data, and the position at any of its turns. The types mirror `replay_view::Replay`.

/**
 * @typedef {[number, number]} Place
 * @typedef {[Place, string, string]} Item A place, a shape and a colour.
 * @typedef {[Place, "n" | "e" | "s" | "w", "wall" | "line" | {mud: number}]} Border
 * @typedef {{seat: number, shape: string, colour: string}} Actor
 * @typedef {{name: string, seat: number, colour: string}} Counter
 * @typedef {{name: string, value: number | null, shares?: (number | null)[]}} Choice
 * @typedef {{seat: number, action: string, spots: Place[]}} Advice
 * @typedef {{note?: string, route?: Place[], criteria?: string[], choices?: Choice[]}} Thought
 */

/**
 * @typedef {object} Stage
 * @property {number} width
 * @property {number} height
 * @property {Place[]} solid
 * @property {Place[]} void
 * @property {Border[]} borders
 * @property {Actor[]} actors
 * @property {Counter[]} counters
 * @property {number[]} [teams] Each seat's team, unless each plays for itself.
 */

/**
 * @typedef {object} Frame
 * @property {string[]} [actions]
 * @property {(Thought | null)[]} [thoughts]
 * @property {(Place | null)[]} [spots]
 * @property {Item[]} [removed]
 * @property {Item[]} [added]
 * @property {number[]} [scores]
 * @property {string} [caption]
 * @property {Advice[]} [advice]
 */

/**
 * @typedef {object} Ending
 * @property {number} turns
 * @property {boolean} cut
 * @property {string[]} metrics
 * @property {(number | null)[][]} values
 * @property {("win" | "draw" | "loss" | null)[]} outcomes
 */

/**
 * @typedef {object} Replay
 * @property {{game: string, bots: string[], stage: Stage, first_turn?: number, advisor?: string}} header
 * @property {Frame[]} frames
 * @property {Ending | null} ending
 */

/**
 * @param {string} packed JSON, compressed with zlib, in base 64.
 * @returns {Promise<Replay>}
 */
export function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(json).json();
}

/**
 * Whether two places are too far apart to walk between, as a tunnel's ends are.
 * @param {Place} from
 * @param {Place} to
 * @returns {boolean}
 */
export function isJump(from, to) {
  return Math.hypot(to[0] - from[0], to[1] - from[1]) > 1.5;
}

export class Timeline {
  /** @type {Map<string, Item>} */
  #items = new Map();
  #turn = -1;

  /** @param {Replay} replay */
  constructor({ header, frames, ending }) {
    /** A name for each seat. No two are the same. */
    this.bots = header.bots;
    this.stage = header.stage;
    this.advisor = header.advisor;
    this.frames = frames;
    this.ending = ending;
    /** The turns before the first frame, which a long game leaves out. Labels add them. */
    this.skipped = header.first_turn ?? 0;
    this.last = Math.max(frames.length - 1, 0);
    let scores = this.stage.counters.map(() => 0);
    /** The counters at each turn. A frame has them only if they changed. */
    this.scores = Array.from({ length: this.last + 1 }, (_, turn) => {
      scores = frames[turn]?.scores ?? scores;
      return scores;
    });
  }

  /**
   * What lies on the board, found by doing or undoing the turns since the last call.
   * @param {number} turn
   * @returns {Map<string, Item>}
   */
  items(turn) {
    while (this.#turn < turn) {
      const frame = this.frames[++this.#turn];
      this.#replaceItems(frame?.removed, frame?.added);
    }
    while (this.#turn > turn) {
      const frame = this.frames[this.#turn--];
      this.#replaceItems(frame?.added, frame?.removed);
    }
    return this.#items;
  }

  /**
   * @param {Item[]} gone
   * @param {Item[]} come
   */
  #replaceItems(gone = [], come = []) {
    for (const item of gone) this.#items.delete(item.join());
    for (const item of come) this.#items.set(item.join(), item);
  }

  /**
   * @param {number} turn
   * @param {number} actor
   * @returns {Place | null}
   */
  spot(turn, actor) {
    return this.frames[turn]?.spots?.[actor] ?? null;
  }

  /**
   * What the advisor would do otherwise from the position at this turn.
   * @param {number} turn
   * @returns {Advice[]}
   */
  advice(turn) {
    return this.frames[turn + 1]?.advice ?? [];
  }

  /** @returns {number[][]} The seats of each team; none if each plays for itself. */
  teams() {
    const teamOf = this.stage.teams ?? [];
    const seats = [...teamOf.keys()];
    return [...new Set(teamOf)].map((team) => seats.filter((seat) => teamOf[seat] === team));
  }

  /**
   * The sum of each member's first counter.
   * @param {number[]} members
   * @param {number} turn
   * @returns {number}
   */
  teamScore(members, turn) {
    let sum = 0;
    for (const seat of members) {
      const first = this.stage.counters.findIndex((counter) => counter.seat === seat);
      sum += this.scores[turn][first] ?? 0;
    }
    return sum;
  }

  /**
   * @param {number} seat
   * @returns {string}
   */
  colour(seat) {
    const owned = [...this.stage.actors, ...this.stage.counters];
    return owned.find((each) => each.seat === seat)?.colour ?? "grey";
  }
}
