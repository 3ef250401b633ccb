/** The map's lines and dots, which change only with the camera, the filters and the colours. */

import type { Lens } from "./regions";
import { darkness, type Scene } from "./scene";
import { mix } from "./theme";

/** The share of the picture that lines may ink before all become fainter. */
const EDGE_COVER = 0.025;
/** Lines are drawn from the darkest, until they would cover the picture this often. */
const MOST_COVER = 0.5;
const GHOST = 0.6;

type Pen = CanvasRenderingContext2D;

export function drawGround(pen: Pen, scene: Scene, lens: Lens): void {
  drawEdges(pen, scene, lens);
  const fill = (index: number, colour: string, share: number) => {
    const { x, y, radius } = lens.dot(index);
    if (x < -radius || y < -radius || x > lens.width + radius || y > lens.height + radius) return;
    if (colour !== inUse) pen.fillStyle = inUse = colour;
    pen.beginPath();
    pen.arc(x, y, radius * share, 0, 2 * Math.PI);
    pen.fill();
  };
  let inUse = "";
  // What is filtered out stays as a trace, so that the map keeps its shape.
  const ghost = mix(scene.theme.ink, scene.theme.paper, 0.1);
  for (const index of scene.hidden) fill(index, ghost, GHOST);
  for (const index of scene.visible) fill(index, scene.colours[index], 1);
}

/** Their colours are opaque, so that crossing lines do not add up to black. */
function drawEdges(pen: Pen, { network, theme, shades }: Scene, lens: Lens): void {
  const { positions } = network.file;
  const { width, height, scale, origin } = lens;
  const paths: [shade: number, ends: number[]][] = [];
  let [length, ink] = [0, 0];
  for (let shade = shades.length - 1; shade >= 0; shade--) {
    const ends: number[] = [];
    for (const edge of shades[shade]) {
      const [from, to] = [positions[edge[0]], positions[edge[1]]];
      const [x, y] = [origin.x + from[0] * scale, origin.y + from[1] * scale];
      const [toX, toY] = [origin.x + to[0] * scale, origin.y + to[1] * scale];
      // A line that only passes through tells nothing of what is in view.
      const outside = x < 0 || y < 0 || x > width || y > height;
      if (outside && (toX < 0 || toY < 0 || toX > width || toY > height)) continue;
      const shown = Math.min(Math.hypot(toX - x, toY - y), height);
      length += shown;
      ink += shown * darkness(shade);
      ends.push(x, y, toX, toY);
    }
    if (paths.length && length > MOST_COVER * width * height) break;
    paths.unshift([shade, ends]);
  }
  // Many lines would merge into a grey mass, so the more there are, the fainter all become.
  const contrast = Math.min(Math.max((EDGE_COVER * width * height) / ink, 0.4), 0.75);
  // A line of one device pixel is drawn many times faster than a broader one.
  pen.lineWidth = network.nodes.length > 800 ? 1 / devicePixelRatio : 1;
  for (const [shade, ends] of paths) {
    pen.beginPath();
    for (let at = 0; at < ends.length; at += 4) {
      pen.moveTo(ends[at], ends[at + 1]);
      pen.lineTo(ends[at + 2], ends[at + 3]);
    }
    pen.strokeStyle = mix(theme.ink, theme.paper, contrast * darkness(shade));
    pen.stroke();
  }
}
