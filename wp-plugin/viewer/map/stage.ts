import type { Network } from "../model/network";
import { DARK, type Spotlight } from "../model/spotlight";
import { cameraText, type Camera } from "../model/view";
import { drawGround } from "./ground";
import type { Box, Dot } from "./labels";
import { dotAt, drawOverlay, type Drawing } from "./overlay";
import type { Lens } from "./regions";
import type { Scene } from "./scene";

export const WHOLE: Camera = { x: 0.5, y: 0.5, ratio: 1 };
const PADDING = 28;
const LARGEST_RADIUS = 8;
const BUTTON_CLEARANCE = 12;
const [NEAREST, FARTHEST] = [1 / 400, 2];
const GLIDE_MILLISECONDS = 350;

export interface Point {
  x: number;
  y: number;
}

const clamp = (value: number, least: number, most: number) =>
  Math.min(Math.max(value, least), most);

/** A canvas of this size, blank. The processor draws many small shapes faster than a card does. */
function cleared(canvas: HTMLCanvasElement, { width, height }: Lens) {
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  pen?.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}

/**
 * The map and its camera. A choice only dims the ground and redraws what lies over it.
 *
 * A camera's x and y run from 0 to 1 along the map's longer side, y upwards, around the middle.
 */
export class Stage {
  private readonly dimmed = document.createElement("div");
  private readonly ground = Object.assign(document.createElement("canvas"), {
    className: "ground",
  });
  private readonly regions = Object.assign(document.createElement("canvas"), {
    className: "regions",
  });
  private readonly overlay = document.createElement("canvas");
  private readonly resizes: ResizeObserver;
  private scene: Scene | undefined;
  private spotlight = DARK;
  private drawing: Drawing = { dots: [], labels: [] };
  /** Whether the camera frames the spotlight, rather than stays where it was put. */
  private following = false;
  private aimedAt: Network | undefined;
  camera = WHOLE;
  size = { width: 1, height: 1 };
  /** The middle of the nodes and their extent, in the layout's units. */
  private extent = { x: 0, y: 0, width: 1, height: 1 };
  /** More than 1 where a dot of the whole map would lie under the buttons. */
  private fit = 1;
  private meanRadius = 1;
  private glide: { from: Camera; to: Camera; start: number } | undefined;
  private frame = 0;
  private groundIsStale = true;

  constructor(
    private readonly surface: HTMLElement,
    /** The zoom buttons, in the lower right corner. */
    private readonly buttons: () => Box,
  ) {
    this.dimmed.append(this.ground, this.regions);
    surface.append(this.dimmed, this.overlay);
    this.resizes = new ResizeObserver(() => {
      const { width, height } = this.size;
      if (surface.offsetWidth === width && surface.offsetHeight === height) return;
      this.refit();
      if (this.following) this.look(this.framing(), true);
      this.draw(); // at once, or the old picture would show stretched
    });
    this.resizes.observe(surface);
    if (document.fonts.status === "loading") void document.fonts.ready.then(() => this.request());
  }

  show(scene: Scene, spotlight: Spotlight): void {
    const before = this.scene;
    [this.scene, this.spotlight] = [scene, spotlight];
    this.groundIsStale ||= scene !== before;
    if (scene.network !== before?.network) {
      const { radii, positions } = scene.network.file;
      this.meanRadius = radii.reduce((sum, radius) => sum + radius, 0) / radii.length || 1;
      const { left, right, low, high } = boundsOf(positions.map(([x, y]) => ({ x, y })));
      const [x, y] = [(left + right) / 2, (low + high) / 2];
      this.extent = { x, y, width: right - left || 1, height: high - low || 1 };
      this.refit();
    }
    this.request();
  }

  /** Goes to this camera or, without one, to the spotlight. On a new map it does not glide. */
  aim(camera: Camera | undefined): void {
    const glide = this.aimedAt === this.scene?.network;
    this.aimedAt = this.scene?.network;
    this.following = !camera;
    const to = camera ?? this.framing();
    if (this.glide || cameraText(to) !== cameraText(this.camera)) this.look(to, glide);
  }

  look(camera: Camera, glide = false): void {
    const to = {
      x: clamp(camera.x, 0, 1),
      y: clamp(camera.y, 0, 1),
      ratio: clamp(camera.ratio, NEAREST, FARTHEST),
    };
    const still = !glide || matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.glide = still ? undefined : { from: this.camera, to, start: performance.now() };
    if (still) this.camera = to;
    this.groundIsStale = true;
    this.request();
  }

  /** Zooms by `factor` about `from`, and brings that point to `to`. */
  move(from: Point, to: Point, factor = 1): void {
    const camera = this.camera;
    const ratio = clamp(camera.ratio / factor, NEAREST, FARTHEST);
    const held = this.framed(from, camera);
    const under = this.framed(to, { ...camera, ratio });
    this.look({ x: camera.x + held.x - under.x, y: camera.y + held.y - under.y, ratio });
  }

  /** The camera that shows the spotlight with room for its labels. */
  private framing(): Camera {
    const points = this.points(this.spotlight.framed);
    if (!points.length || !this.scene) return WHOLE;
    const { width, height } = this.size;
    const { left, right, low: bottom, high: top } = boundsOf(points);
    const [corner, opposite] = [
      this.framed({ x: 0, y: 0 }, WHOLE),
      this.framed({ x: width, y: height }, WHOLE),
    ];
    const ratio = Math.max(
      (right - left) / (opposite.x - corner.x) / 0.6,
      (top - bottom) / (corner.y - opposite.y) / 0.75,
      // Close enough to tell nodes apart, and far enough to see some of the surroundings.
      Math.sqrt(20 / this.scene.network.nodes.length),
    );
    if (ratio >= 1) return WHOLE;
    const camera = { x: (left + right) / 2, y: (bottom + top) / 2, ratio };
    return { ...camera, ratio: ratio * this.retreat(camera, points) };
  }

  dotAt({ x, y }: Point, slack: number) {
    return dotAt(this.drawing, x, y, slack);
  }

  dotOf(index: number | undefined): Dot | undefined {
    return this.drawing.dots.find((dot) => dot.index === index);
  }

  destroy(): void {
    this.scene = undefined;
    this.resizes.disconnect();
    cancelAnimationFrame(this.frame);
    this.surface.replaceChildren();
  }

  private refit(): void {
    this.size = { width: this.surface.offsetWidth, height: this.surface.offsetHeight };
    const points = this.points([...(this.scene?.network.nodes.keys() ?? [])]);
    this.fit = 1; // since retreat() measures through it
    this.fit = this.retreat(WHOLE, points);
    this.groundIsStale = true;
  }

  /** By what factor the camera must draw back for each point to lie left of the buttons or above. */
  private retreat(camera: Camera, points: Point[]): number {
    const { x, y } = this.buttons();
    const corner = this.framed({ x: x - BUTTON_CLEARANCE, y: y - BUTTON_CLEARANCE }, camera);
    // Drawing back moves a point towards the centre, so it helps only where the centre is clear.
    const needed = (offset: number, room: number) => (room > 0 ? offset / room : Infinity);
    let factor = 1;
    for (const point of points) {
      const across = needed(point.x - camera.x, corner.x - camera.x);
      const down = needed(camera.y - point.y, camera.y - corner.y);
      factor = Math.max(factor, Math.min(across, down));
    }
    return Math.min(factor, FARTHEST);
  }

  private get longerSide(): number {
    return Math.max(this.extent.width, this.extent.height);
  }

  /** Of these nodes, in the camera's terms. */
  private points(indices: number[]): Point[] {
    const positions = this.scene?.network.file.positions ?? [];
    const { extent, longerSide } = this;
    return indices.map((index) => ({
      x: 0.5 + (positions[index][0] - extent.x) / longerSide,
      y: 0.5 - (positions[index][1] - extent.y) / longerSide,
    }));
  }

  /** What lies under a point of the picture, in the camera's terms. */
  private framed({ x, y }: Point, camera: Camera): Point {
    const pixels = this.scaleOf(camera) * this.longerSide;
    const { width, height } = this.size;
    return { x: camera.x + (x - width / 2) / pixels, y: camera.y - (y - height / 2) / pixels };
  }

  /** Pixels for a unit of the layout. */
  private scaleOf({ ratio }: Camera): number {
    const whole = (side: "width" | "height") =>
      Math.max(this.size[side] - 2 * PADDING, 1) / this.extent[side];
    return Math.min(whole("width"), whole("height")) / ratio / this.fit;
  }

  private lensOn({ network }: Scene): Lens {
    const { camera, extent, longerSide, meanRadius } = this;
    const { width, height } = this.size;
    const { positions, radii } = network.file;
    const scale = this.scaleOf(camera);
    const origin = {
      x: width / 2 - (extent.x + (camera.x - 0.5) * longerSide) * scale,
      y: height / 2 - (extent.y - (camera.y - 0.5) * longerSide) * scale,
    };
    // Nodes keep the layout's proportions, but are never specks and stop growing when ample.
    const room = Math.sqrt((width * height) / (radii.length || 1));
    const least = clamp((0.13 * room) / Math.sqrt(camera.ratio), 0.9, 6);
    const pixelsPerRadius = clamp(scale * meanRadius, least, LARGEST_RADIUS) / meanRadius;
    const dot = (index: number) => ({
      index,
      x: origin.x + positions[index][0] * scale,
      y: origin.y + positions[index][1] * scale,
      radius: radii[index] * pixelsPerRadius,
    });
    return { width, height, scale, origin, dot };
  }

  private request(): void {
    this.frame ||= requestAnimationFrame(() => this.draw());
  }

  private advance(): void {
    if (!this.glide) return;
    const { from, to, start } = this.glide;
    const time = Math.min((performance.now() - start) / GLIDE_MILLISECONDS, 1);
    const left = 1 - time * time * (3 - 2 * time);
    const now = (key: keyof Camera) => to[key] + left * (from[key] - to[key]);
    this.camera = { x: now("x"), y: now("y"), ratio: now("ratio") };
    this.groundIsStale = true;
    if (time < 1) this.request();
    else this.glide = undefined;
  }

  private draw(): void {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    if (!this.scene) return;
    this.advance();
    const lens = this.lensOn(this.scene);
    const ground = this.groundIsStale && cleared(this.ground, lens);
    if (ground) drawGround(ground, this.scene, lens);
    this.groundIsStale = false;
    this.dimmed.style.opacity = this.spotlight.nodes.length ? "0.4" : "";
    const [pen, under] = [cleared(this.overlay, lens), cleared(this.regions, lens)];
    if (!pen || !under) return;
    const frame = { ...lens, under, covered: [this.buttons()] };
    this.drawing = drawOverlay(pen, this.scene, this.spotlight, frame);
  }
}

function boundsOf(points: Point[]) {
  const { x, y } = points.at(0) ?? { x: 0, y: 0 };
  const bounds = { left: x, right: x, low: y, high: y };
  for (const point of points) {
    [bounds.left, bounds.right] = [Math.min(bounds.left, point.x), Math.max(bounds.right, point.x)];
    [bounds.low, bounds.high] = [Math.min(bounds.low, point.y), Math.max(bounds.high, point.y)];
  }
  return bounds;
}
