/** What is drawn over the ground: the spotlight, the names and the labels. */

import type { Spotlight } from "../model/spotlight";
import { isolated } from "../ui/Label";
import { LINE, Space, type Box, type Dot } from "./labels";
import { drawRegions, type Lens } from "./regions";
import type { Scene } from "./scene";
import { legible, mix } from "./theme";

const PHONE_WIDTH = 480;
const MOST_TRIED = 500;
const MOST_AVOIDED = 400;
const PIXELS_PER_LABEL = 9000;
const FEW = 100;
/** With more nodes than this in view, a manuscript's label says less than its region's name. */
const CROWD = 900;
/** Among a crowd of texts, the most copied are named before any region. */
const PIXELS_PER_LANDMARK = 35_000;

export interface Frame extends Lens {
  /** For the regions, which a choice dims with the rest of the map. */
  under: Pen;
  /** Where controls lie over the map. */
  covered: Box[];
}

/** What was drawn, for the pointer to find. */
export interface Drawing {
  dots: Dot[];
  labels: (Box & { index: number })[];
}

type Pen = CanvasRenderingContext2D;
type Named = Scene["network"]["nodes"][number];

function ring(pen: Pen, { x, y, radius }: Dot, colour: string, gap: number, width: number) {
  pen.beginPath();
  pen.arc(x, y, radius + gap, 0, 2 * Math.PI);
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}

function drawSpotlight(pen: Pen, scene: Scene, spotlight: Spotlight, frame: Frame, lit: Dot[]) {
  const { ink, paper } = scene.theme;
  for (const edge of spotlight.edges.toReversed()) {
    const [from, to] = [frame.dot(edge[0]), frame.dot(edge[1])];
    const strength = scene.network.strength(edge);
    pen.beginPath();
    pen.moveTo(from.x, from.y);
    pen.lineTo(to.x, to.y);
    pen.strokeStyle = mix(ink, paper, 0.25 + 0.35 * strength);
    pen.lineWidth = 0.75 + (spotlight.chosen.length ? 2.5 : 1) * strength;
    pen.stroke();
  }
  for (const dot of lit.toReversed()) {
    ring(pen, dot, ink, 0, 2);
    pen.fillStyle = scene.colours[dot.index];
    pen.fill();
    if (spotlight.chosen.includes(dot.index)) ring(pen, dot, ink, 4, 2);
  }
}

export function drawOverlay(pen: Pen, scene: Scene, spotlight: Spotlight, frame: Frame): Drawing {
  const { network, theme } = scene;
  const { width, height } = frame;
  const onShow = ({ x, y }: Dot) => x >= 0 && y >= 0 && x <= width && y <= height;
  const bright = new Set(spotlight.nodes);
  const lit = spotlight.nodes
    .map(frame.dot)
    .map((dot) => ({ ...dot, radius: Math.max(dot.radius, 3.5) }));
  const rest = scene.visible
    .filter((index) => !bright.has(index))
    .map(frame.dot)
    .filter(onShow);
  drawSpotlight(pen, scene, spotlight, frame, lit);

  const space = new Space(width, height);
  const labels: Drawing["labels"] = [];
  const avoid = ({ x, y, radius }: Dot) => {
    const half = radius * 0.9 + 1;
    space.take({ x: x - half, y: y - half, width: 2 * half, height: 2 * half });
  };
  const ringed = (dot: Dot) =>
    spotlight.chosen.includes(dot.index) ? { ...dot, radius: dot.radius + 5 } : dot;
  const { kind } = network.file;
  const names = ({ label, short = [label] }: Named) => short.slice(0, kind === "texts" ? 2 : 1);
  const write = (dot: Dot, colour: string, namesOf = names) => {
    const chosen = spotlight.chosen.includes(dot.index);
    const font = `${chosen ? 700 : 400} ${width < PHONE_WIDTH ? 11 : 12}px ${theme.font}`;
    if (font !== inUse) pen.font = inUse = font;

    for (const text of namesOf(network.nodes[dot.index]).map(isolated)) {
      const box = space.place(ringed(dot), pen.measureText(text).width);
      if (!box) continue;
      pen.fillStyle = colour;
      pen.strokeText(text, box.x, box.y + LINE / 2);
      pen.fillText(text, box.x, box.y + LINE / 2);
      labels.push({ ...box, index: dot.index });
      return;
    }
  };
  let inUse = "";
  Object.assign(pen, { textAlign: "left", textBaseline: "middle", lineJoin: "round" });
  Object.assign(pen, { strokeStyle: theme.paper, lineWidth: 3.5 });

  for (const box of frame.covered) space.take(box);
  const litOnShow = lit.filter(onShow);
  for (const dot of litOnShow) avoid(ringed(dot));
  for (const dot of litOnShow.slice(0, MOST_TRIED)) write(dot, theme.ink);
  const crowded = rest.length > CROWD;
  const landmarks = crowded && kind === "texts" && !bright.size;
  const usual = rest.at(Math.round((width * height) / PIXELS_PER_LANDMARK))?.radius ?? 0;
  const first = landmarks ? rest.findIndex(({ radius }) => radius <= usual) : 0;
  for (const dot of rest.slice(0, first)) write(dot, theme.ink);
  // Where each node can have its label, or a phone has room for few, labels come before names.
  const room = (width * height) / PIXELS_PER_LABEL / (bright.size ? 2 : 1);
  const ample = rest.length < room;
  const name = () => drawRegions(frame.under, scene, frame, space, crowded ? [] : rest);
  const labelsFirst = ample || (width < PHONE_WIDTH && rest.length < FEW);
  const regions = labelsFirst ? 0 : name();
  // A label may cover specks, or a crowded map would have labels only at its rim.
  rest.slice(0, MOST_AVOIDED).forEach(avoid);
  const quiet = legible(mix(theme.ink, theme.paper, bright.size ? 0.4 : 0.8), theme, 4.5);
  const most = room - (crowded ? 2 * regions : 0);
  for (const dot of rest.slice(first, MOST_TRIED))
    if (labels.length < most || rest.length < most * 2) write(dot, quiet);
  // On a phone, whole shelfmarks fit only at the rim; and a small map labels all that it can.
  if (kind === "manuscripts" && (ample || width < PHONE_WIDTH)) {
    const named = new Set(labels.map(({ index }) => index));
    for (const dot of rest.slice(0, MOST_TRIED))
      if (labels.length < most && !named.has(dot.index))
        write(dot, quiet, ({ short = [] }) => short.slice(1));
  }
  if (labelsFirst) name();
  return { dots: [...litOnShow, ...rest], labels };
}

/** The node at a point: on it, on its label, or within `slack` pixels of it. */
export function dotAt(
  { dots, labels }: Drawing,
  x: number,
  y: number,
  slack: number,
): Dot | undefined {
  let best: Dot | undefined;
  let least = Infinity;
  for (const dot of dots) {
    const distance = Math.hypot(dot.x - x, dot.y - y);
    if (distance < least && distance <= dot.radius + slack) [best, least] = [dot, distance];
  }
  if (best && least <= best.radius) return best;
  const label = labels.find(
    (box) => x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height,
  );
  return label ? dots.find(({ index }) => index === label.index) : best;
}
