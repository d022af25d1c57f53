// Grids of values: the one that the user paints, and those that are only shown.

import { html, svg } from "../dom.js";

/**
 * @param {number} rows
 * @param {number} columns
 * @param {(row: number, column: number) => number} valueAt
 * @returns {Api.Grid}
 */
export const gridOf = (rows, columns, valueAt) =>
  Array.from({ length: rows }, (_, row) => Array.from({ length: columns }, (_, column) => valueAt(row, column)));

/**
 * Fills a holder with an element for each cell, keeping those it has, and returns them in the API's cell order.
 * @param {HTMLElement} holder
 * @param {Api.Grid} grid
 * @param {"button" | "span"} tag
 */
export function showCells(holder, grid, tag) {
  const values = grid.flat();
  holder.style.setProperty("--columns", String(grid[0].length));
  holder.style.setProperty("--rows", String(grid.length));
  if (holder.children.length !== values.length) holder.replaceChildren(...values.map(() => html(tag)));
  const cells = [...holder.querySelectorAll(tag)];
  for (const [position, cell] of cells.entries()) cell.textContent = cell.dataset.value = String(values[position]);
  return cells;
}

/** @param {Api.Grid} grid */
export function thumbnail(grid) {
  const rows = grid.length, columns = grid[0].length, cellPixels = Math.min(Math.max(58 / Math.sqrt(rows * columns), 7), 17);
  return svg("svg", { viewBox: `0 0 ${columns} ${rows}`, width: columns * cellPixels, "aria-hidden": "true" },
    ...grid.flatMap((row, y) => row.map((value, x) => svg("rect", { x: x + 0.05, y: y + 0.05, width: 0.9, height: 0.9, rx: 0.12, "data-value": value }))));
}

/** @param {Api.Grid} grid */
export const spoken = (grid) => grid.map((row) => row.join(" ")).join(", ");

/** A grid of buttons that takes one stop in the tab order. */
export class Painter {
  /** @type {Api.Grid} */
  grid = [[0]];
  #holder;
  #palette;
  #changed;
  /** @type {HTMLElement[]} */
  #cells = [];
  #focused = 0;
  /**
   * The value that a dragged mouse is painting.
   * @type {number | undefined}
   */
  #stroke;

  /**
   * @param {HTMLElement} holder
   * @param {() => {brush: number, radix: number}} palette
   * @param {() => void} changed
   */
  constructor(holder, palette, changed) {
    this.#holder = holder;
    this.#palette = palette;
    this.#changed = changed;
    holder.addEventListener("pointerdown", (event) => {
      this.#stroke = event.pointerType === "mouse" && event.button === 0 ? this.#toggle(this.positionOf(event)) : undefined;
    });
    holder.addEventListener("pointerover", (event) => {
      if (this.#stroke !== undefined && event.buttons === 1) this.#paint(this.positionOf(event), this.#stroke);
    });
    // A mouse has painted by now; a finger or a key has not.
    holder.addEventListener("click", (event) => this.#stroke === undefined && this.#toggle(this.positionOf(event)));
    addEventListener("click", () => (this.#stroke = undefined));
    holder.addEventListener("keydown", (event) => this.#key(event));
  }

  /** @param {Api.Grid} grid */
  show(grid) {
    this.grid = grid;
    this.#cells = showCells(this.#holder, grid, "button");
    this.#focused = Math.min(this.#focused, this.#cells.length - 1);
    const columns = grid[0].length;
    for (const [position, cell] of this.#cells.entries()) {
      cell.tabIndex = position === this.#focused ? 0 : -1;
      cell.ariaLabel = `Row ${Math.floor(position / columns) + 1}, column ${(position % columns) + 1}: ${cell.dataset.value}`;
    }
  }

  /**
   * Returns the position of the cell that an event happened on, or -1.
   * @param {Event} event
   */
  positionOf({ target }) {
    return this.#cells.findIndex((cell) => cell === target);
  }

  /**
   * Paints a cell with the brush, or clears it if it has that value, and returns its new value.
   * @param {number} position
   */
  #toggle(position) {
    const { brush } = this.#palette(), value = this.grid.flat()[position] === brush ? 0 : brush;
    this.#paint(position, value);
    return value;
  }

  /**
   * @param {number} position
   * @param {number} value
   */
  #paint(position, value) {
    if (position < 0) return;
    const columns = this.grid[0].length;
    this.#focused = position;
    this.show(gridOf(this.grid.length, columns, (row, column) => (row * columns + column === position ? value : this.grid[row][column])));
    this.#changed();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const position = this.positionOf(event), columns = this.grid[0].length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (step !== undefined) {
      event.preventDefault();
      this.#focused = this.#cells[position + step] ? position + step : position;
      this.show(this.grid);
      this.#cells[this.#focused].focus();
    } else if (/^\d$/.test(event.key) && Number(event.key) < this.#palette().radix) {
      this.#paint(position, Number(event.key));
    }
  }
}
