/** The names of regions. The most telling that have room are written; near by, they give way. */

import type { Region } from "../data/formats";
import type { Box, Dot, Space } from "./labels";
import { legible, mix, type Theme } from "./theme";

const LINE_HEIGHT = 1.15;
const DETAIL = 0.78;
const SMALLEST = 11;
const PIXELS_PER_NAME = 11_000;
/** A region that is this much of the picture's shorter side across no longer says where one is. */
const WIDEST = 1.1;
/** Pixels within which a name is not repeated. */
const REPEAT = 220;

/** A region of which the filters leave most, in the colour of most of its nodes. */
export interface Area extends Region {
  tint: string;
  ink: string;
}

export interface Lens {
  width: number;
  height: number;
  /** Pixels for a unit of the layout, and where its origin lies. */
  scale: number;
  origin: { x: number; y: number };
  dot: (index: number) => Dot;
}

type Pen = CanvasRenderingContext2D;

export function areasOf(regions: Region[], kept: boolean[], colours: string[], theme: Theme) {
  return regions.flatMap((region): Area[] => {
    const left = region.nodes.filter((index) => kept[index]);
    if (2 * left.length <= region.nodes.length) return [];
    const uses = new Map<string, number>();
    for (const index of left) uses.set(colours[index], (uses.get(colours[index]) ?? 0) + 1);
    const [tint] = [...uses].reduce((most, each) => (each[1] > most[1] ? each : most));
    const ink = region.origin ? mix(theme.ink, theme.paper, 0.7) : tint;
    return [{ ...region, tint, ink: legible(ink, theme, 6.5) }];
  });
}

/** Writes the names that have room, off `dots` where they can, and returns how many. */
export function drawRegions(
  pen: Pen,
  { areas, theme }: { areas: Area[]; theme: Theme },
  lens: Lens,
  space: Space,
  dots: Dot[],
): number {
  Object.assign(pen, {
    textBaseline: "middle",
    lineJoin: "round",
    strokeStyle: theme.paper,
    lineWidth: 4,
  });
  const { width, height, scale, origin } = lens;
  const usual = Math.min(Math.max(width / 70, SMALLEST), 15);
  const written: { name: string; x: number; y: number }[] = [];
  for (const area of areas) {
    const [x, y] = [origin.x + area.x * scale, origin.y + area.y * scale];
    const radius = area.radius * scale;
    if (x < 0 || y < 0 || x > width || y > height) continue;
    if (2 * radius > WIDEST * Math.min(width, height)) continue;
    const name = area.lines.join();
    if (written.some((each) => each.name === name && Math.hypot(each.x - x, each.y - y) < REPEAT))
      continue;

    const size = Math.max(Math.round(usual * area.size), SMALLEST);
    const style = area.origin ? "italic 400" : "700";
    const lines = area.lines.map((text) => ({ text, size, style }));
    if (area.detail && (area.size > 1 || radius > 2.5 * size))
      lines.push({ text: area.detail, size: Math.max(size * DETAIL, 10), style: "400" });
    const widths = lines.map((line) => {
      pen.font = `${line.style} ${line.size}px ${theme.font}`;
      return pen.measureText(line.text).width;
    });
    const across = Math.max(...widths);
    const down = lines.reduce((sum, line) => sum + LINE_HEIGHT * line.size, 0);
    const box = space.claim(
      placesFor(area.outline.map(lens.dot), across, down, width, dots),
      size / 3,
    );
    if (!box) continue;

    if (!area.origin) tint(pen, area, lens);
    let top = box.y;
    pen.fillStyle = area.ink;
    lines.forEach((line, row) => {
      const at = [box.x + (across - widths[row]) / 2, top + (LINE_HEIGHT * line.size) / 2] as const;
      pen.font = `${line.style} ${line.size}px ${theme.font}`;
      pen.strokeText(line.text, ...at);
      pen.fillText(line.text, ...at);
      top += LINE_HEIGHT * line.size;
    });
    if (written.push({ name, x, y }) >= (width * height) / PIXELS_PER_NAME) break;
  }
  return written.length;
}

/** The best first: across the region's middle, but above a small one, which its name would hide. */
function placesFor(
  corners: Dot[],
  width: number,
  height: number,
  page: number,
  dots: Dot[],
): Box[] {
  const [[x, across], [y, down]] = (["x", "y"] as const).map((axis) => {
    const values = corners.map((corner) => corner[axis]);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return [(least + most) / 2, (most - least) / 2];
  });
  const rim = down + height / 2 + 1.5 * corners[0].radius + 3;
  const meets = (dot: Dot, box: Box) =>
    Math.abs(dot.x - box.x - box.width / 2) < box.width / 2 + dot.radius &&
    Math.abs(dot.y - box.y - box.height / 2) < box.height / 2 + dot.radius;
  const around = {
    x: x - across - width,
    y: y - rim - height,
    width: 2 * (across + width),
    height: 2 * (rim + height),
  };
  const near = dots.filter((dot) => meets(dot, around));
  const steps = dots.length
    ? [0, -0.25, 0.25, -0.5, 0.5, -0.75, 0.75, -1, 1, -1 - 18 / rim, 1 + 18 / rim]
    : [0, -0.5, 0.5, -1, 1];
  const places = (dots.length ? [0, -0.35, 0.35, -0.7, 0.7] : [0]).flatMap((shift) =>
    steps.map((step) => {
      const left = Math.min(Math.max(x + shift * across - width / 2, 6), page - width - 6);
      const box = { x: left, y: y + step * rim - height / 2, width, height };
      const hidden = near.reduce((sum, dot) => sum + (meets(dot, box) ? dot.radius / 5 : 0), 0);
      const away = down < height ? Math.abs(Math.abs(step) - 1) : Math.abs(step);
      return { box, cost: away + Math.abs(shift) + hidden };
    }),
  );
  return places.sort((a, b) => a.cost - b.cost).map(({ box }) => box);
}

/** The hull of its nodes, rounded, behind the names. */
function tint(pen: Pen, { outline, tint }: Area, { dot }: Lens): void {
  const corners = outline.map(dot);
  const padding = 4 + 2 * Math.min(...corners.map(({ radius }) => radius));
  const outwards = (from: Dot, to: Dot) => Math.atan2(from.x - to.x, to.y - from.y);
  const shape = new Path2D();
  corners.forEach((corner, i) => {
    const [before, after] = [corners.at(i - 1) ?? corner, corners[(i + 1) % corners.length]];
    const [start, end] = [outwards(before, corner), outwards(corner, after)];
    // Three corners on a line may seem to turn a hair backwards, which would draw a whole circle.
    const turn = ((end - start + 2.5 * Math.PI) % (2 * Math.PI)) - Math.PI / 2;
    shape.arc(corner.x, corner.y, padding, start, start + Math.max(turn, 0));
  });
  pen.save();
  Object.assign(pen, {
    fillStyle: tint,
    globalAlpha: 0.15,
    globalCompositeOperation: "destination-over",
  });
  pen.fill(shape);
  pen.restore();
}
