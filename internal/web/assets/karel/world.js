// The world that the user edits. As in the API, x runs east and y north, both from 1.

/** @typedef {"beeper" | "wall" | "block" | "start" | "end" | "erase"} Tool */

/** @type {Record<Api.Side, Api.Point>} */
const steps = { north: { x: 0, y: 1 }, south: { x: 0, y: -1 }, east: { x: 1, y: 0 }, west: { x: -1, y: 0 } };

export const sides = /** @type {Api.Side[]} */ (Object.keys(steps));

/** @type {(cell: Api.Point, side: Api.Side) => Api.Point} */
export const neighbor = ({ x, y }, side) => ({ x: x + steps[side].x, y: y + steps[side].y });

/** @param {Api.Point} cell */
export const keyOf = ({ x, y }) => `${x},${y}`;

/**
 * Both spellings of a wall have the same midpoint.
 * @param {Api.Wall} wall
 */
const wallKey = ({ x, y, side }) => keyOf({ x: x + steps[side].x / 2, y: y + steps[side].y / 2 });

export class World {
  start = { x: 1, y: 1 };
  /** @type {Api.Point | undefined} */
  end;
  /** @type {Map<string, Api.Point>} */
  beepers = new Map();
  /** @type {Map<string, Api.Point>} */
  blocked = new Map();
  /** @type {Map<string, Api.Wall>} */
  walls = new Map();

  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.width = width;
    this.height = height;
  }

  /** Returns a copy of another size, without what falls outside it. */
  resized(width = this.width, height = this.height) {
    const copy = new World(width, height);
    for (const cell of this.beepers.values()) copy.set("beeper", cell, true);
    for (const wall of this.walls.values()) copy.set("wall", wall, true);
    copy.blocked = new Map([...this.blocked].filter(([, cell]) => copy.contains(cell)));
    copy.set("start", copy.nearest(this.start), true);
    if (this.end) copy.set("end", copy.nearest(this.end), true);
    return copy;
  }

  /** @param {Api.Point} cell */
  contains({ x, y }) {
    return x >= 1 && x <= this.width && y >= 1 && y <= this.height;
  }

  /** @param {Api.Point} cell */
  nearest({ x, y }) {
    return { x: Math.min(Math.max(x, 1), this.width), y: Math.min(Math.max(y, 1), this.height) };
  }

  /**
   * @param {Tool} tool
   * @param {Api.Wall} spot a cell and one of its sides
   */
  has(tool, spot) {
    const key = keyOf(spot);
    return {
      beeper: this.beepers.has(key),
      wall: this.walls.has(wallKey(spot)),
      block: this.blocked.has(key),
      start: keyOf(this.start) === key,
      end: this.end !== undefined && keyOf(this.end) === key,
      erase: false,
    }[tool];
  }

  /**
   * Places or removes what a tool stands for. Nothing shares a blocked cell, and there is always a start.
   * @param {Tool} tool
   * @param {Api.Point & {side?: Api.Side}} spot
   * @param {boolean} present
   */
  set(tool, { x, y, side = "north" }, present) {
    const cell = { x, y }, key = keyOf(cell), spot = { x, y, side };
    if (!this.contains(cell)) return;
    switch (tool) {
      case "wall":
        if (present && this.contains(neighbor(cell, side))) this.walls.set(wallKey(spot), spot);
        else this.walls.delete(wallKey(spot));
        return;
      case "erase":
        for (const other of /** @type {const} */ (["beeper", "block", "end"])) this.set(other, cell, false);
        for (const each of sides) this.set("wall", { x, y, side: each }, false);
        return;
      case "block":
        if (!present || this.has("start", spot) || this.has("end", spot)) break;
        this.beepers.delete(key);
        this.blocked.set(key, cell);
        return;
      case "beeper":
        if (present) this.beepers.set(key, cell);
        else this.beepers.delete(key);
        break;
      case "start":
        this.start = cell;
        break;
      case "end":
        if (present) this.end = cell;
        else if (this.has("end", spot)) this.end = undefined;
    }
    if (present || tool === "block") this.blocked.delete(key);
  }

  /** Returns the cells without a beeper that Karel can walk to. */
  vacancies() {
    const reached = new Map([[keyOf(this.start), this.start]]);
    for (const cell of reached.values()) {
      for (const side of sides) {
        const next = neighbor(cell, side), key = keyOf(next);
        const open = this.contains(next) && !this.blocked.has(key) && !this.walls.has(wallKey({ ...cell, side }));
        if (open && !reached.has(key)) reached.set(key, next);
      }
    }
    return [...reached.values()].slice(1).filter((cell) => !this.beepers.has(keyOf(cell)));
  }

  /**
   * Says what a cell holds, for a screen reader.
   * @param {Api.Point} cell
   */
  describe(cell) {
    const things = /** @type {const} */ (["start", "end", "beeper", "block"]).filter((tool) => this.has(tool, { ...cell, side: "north" }));
    const walls = sides.filter((side) => this.has("wall", { ...cell, side })).map((side) => `wall to the ${side}`);
    return `${cell.x}, ${cell.y}: ${[...things, ...walls].join(", ") || "empty"}`;
  }

  /** Returns the fields of a request that the world decides. */
  request() {
    const { width, height, start, end } = this;
    /** @param {number} y */
    const row = (y) => Array.from({ length: width }, (_, i) => (this.blocked.has(keyOf({ x: i + 1, y })) ? "#" : ".")).join("");
    const area = this.blocked.size > 0 ? { map: Array.from({ length: height }, (_, i) => row(height - i)) } : { width, height };
    const walls = this.walls.size > 0 ? [...this.walls.values()] : undefined;
    return { world: { ...area, walls }, start, end, beepers: [...this.beepers.values()] };
  }
}
