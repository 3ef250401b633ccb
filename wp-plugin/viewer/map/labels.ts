/** Labels that never overlap: each takes the first free side of its node, or is left out. */

export const LINE = 15;
const CELL = 3;
const GAP = 3;
const CLEARANCE = 8;

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Dot {
  index: number;
  x: number;
  y: number;
  radius: number;
}

/** Which parts of the picture are taken. */
export class Space {
  private readonly columns: number;
  private readonly cells: Uint8Array;

  constructor(
    private readonly width: number,
    private readonly height: number,
  ) {
    this.columns = Math.ceil(width / CELL) + 1;
    this.cells = new Uint8Array(this.columns * (Math.ceil(height / CELL) + 1));
  }

  take(box: Box): void {
    for (const [from, to] of this.rows(box)) this.cells.fill(1, from, to);
  }

  /** Takes and returns a free box of this width beside the dot, if there is one. */
  place({ x, y, radius }: Dot, width: number): Box | undefined {
    const reach = radius + GAP + 1;
    const slant = radius * 0.9 + GAP + 1;
    const centred = Math.min(
      Math.max(x - width / 2, CLEARANCE),
      this.width - width - CLEARANCE - 1,
    );
    const corners = [
      [x + reach, y - LINE / 2],
      [x - reach - width, y - LINE / 2],
      [centred, y - reach - LINE],
      [centred, y + reach],
      ...[x - radius, x + radius - width].flatMap((left) => [
        [left, y - reach - LINE],
        [left, y + reach],
      ]),
      [x + slant, y - slant - LINE],
      [x + slant, y + slant],
      [x - slant - width, y - slant - LINE],
      [x - slant - width, y + slant],
    ];
    const box = corners
      .map(([left, top]) => ({ x: left, y: top, width, height: LINE }))
      .find((candidate) => {
        // Its far end keeps away from other dots, lest it be taken for theirs.
        const start = candidate.x - (candidate.x < x ? CLEARANCE : 0);
        const end = candidate.x + width + (candidate.x + width > x ? CLEARANCE : 0);
        return this.free({ ...candidate, x: start, width: end - start });
      });
    if (box) this.take({ ...box, x: box.x - GAP, width: width + 2 * GAP });
    return box;
  }

  /** Takes and returns the first of these boxes that is free, with a margin around it. */
  claim(boxes: Box[], margin: number): Box | undefined {
    const box = boxes.find((candidate) => this.free(candidate));
    if (!box) return undefined;
    const [width, height] = [box.width + 4 * margin, box.height + 2 * margin];
    this.take({ x: box.x - 2 * margin, y: box.y - margin, width, height });
    return box;
  }

  private free(box: Box): boolean {
    if (box.x < 0 || box.x + box.width > this.width) return false;
    if (box.y < 0 || box.y + box.height > this.height) return false;
    return this.rows(box).every(([from, to]) => !this.cells.subarray(from, to).includes(1));
  }

  private rows({ x, y, width, height }: Box): [number, number][] {
    const cell = (pixel: number, limit: number) =>
      Math.floor(Math.min(Math.max(pixel, 0), limit) / CELL);
    const [left, right] = [cell(x, this.width), cell(x + width, this.width) + 1];
    const rows: [number, number][] = [];
    for (let row = cell(y, this.height); row <= cell(y + height, this.height); row++) {
      rows.push([row * this.columns + left, row * this.columns + right]);
    }
    return rows;
  }
}
