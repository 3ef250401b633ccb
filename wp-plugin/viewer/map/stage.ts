import Graph from "graphology";
import Sigma from "sigma";
import { pathLine } from "sigma/rendering";

import type { Network } from "../model/network";
import { DARK, type Spotlight } from "../model/spotlight";
import { cameraText, type Camera } from "../model/view";
import type { Box, Dot } from "./labels";
import { dotAt, drawOverlay, type Drawing } from "./overlay";
import { edgeColours, type Scene, type SceneGraph } from "./scene";

export const WHOLE: Camera = { x: 0.5, y: 0.5, ratio: 1 };
const PADDING = 28;
const LARGEST_RADIUS = 8;
const BUTTON_CLEARANCE = 12;
const [NEAREST, FARTHEST] = [1 / 400, 2];
const EDGE_COVER = 0.025;
const CONTRAST_STEPS = 20;

export interface Point {
  x: number;
  y: number;
}

export function webGLWorks(): boolean {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

const clamp = (value: number, least: number, most: number) =>
  Math.min(Math.max(value, least), most);

function createSigma(container: HTMLElement, pixelsPerRadius: () => number) {
  const empty: SceneGraph = new Graph();
  const sigma = new Sigma(empty, container, {
    // By default each edge also gets the many vertices that a loop would need.
    primitives: { edges: { paths: [pathLine()] } },
    customGraphState: { edgeColours: [] as string[] },
    styles: {
      nodes: {
        x: { attribute: "x" },
        y: { attribute: "y" },
        size: { attribute: "size" },
        color: { attribute: "color" },
      },
      edges: { size: 0.01, color: ({ shade }, _, { edgeColours }) => edgeColours[shade] },
    },
    settings: {
      allowInvalidContainer: true,
      renderLabels: false,
      pickingDownSizingRatio: 16, // overlay.ts finds what is under the pointer
      stagePadding: PADDING,
      minEdgeThickness: 1,
      itemSizesReference: "screen",
      zoomToSizeRatioFunction: () => 1 / pixelsPerRadius(),
    },
  });
  // gestures.ts takes their place: it also knows the labels, the keys and when the page scrolls.
  sigma.getMouseCaptor().kill();
  sigma.getTouchCaptor().kill();
  return sigma;
}

/** sigma draws the whole graph; a choice only dims that and redraws the overlay, at any size. */
export class Stage {
  private readonly ground = document.createElement("div");
  private readonly regions = document.createElement("canvas");
  private readonly overlay = document.createElement("canvas");
  private readonly sigma: ReturnType<typeof createSigma>;
  private readonly resizes: ResizeObserver;
  private scene: Scene | undefined;
  private spotlight = DARK;
  private drawing: Drawing = { dots: [], labels: [] };
  /** Whether the camera frames the spotlight, rather than stays where it was put. */
  private following = false;
  private aimedAt: Network | undefined;
  /** Where the camera is, or is gliding to. */
  private target = WHOLE;
  /** sigma's ratio for the whole map: more than 1 where a dot would lie under the buttons. */
  private fit = 1;
  private fittedSize = "";
  private meanRadius = 1;
  private pixelsPerRadius = 1;
  private edgeContrast = 0;

  constructor(
    private readonly surface: HTMLElement,
    /** The zoom buttons, in the lower right corner. */
    private readonly buttons: () => Box,
  ) {
    surface.append(this.ground, this.overlay);
    this.sigma = createSigma(this.ground, () => this.pixelsPerRadius);
    this.regions.className = "regions";
    this.ground.append(this.regions);
    this.sigma.on("afterClear", () => this.scaleNodes());
    this.sigma.on("afterRender", () => this.redraw());
    this.sigma.on("afterProcess", () => this.fadeEdges());
    this.sigma.getCamera().on("updated", () => this.fadeEdges());
    this.resizes = new ResizeObserver(() => {
      const { offsetWidth, offsetHeight } = surface;
      const size = `${offsetWidth} ${offsetHeight}`;
      if (size === this.fittedSize) return;
      // At once: a canvas that changes size is blank until it is drawn again.
      this.sigma.refresh({ partialGraph: {}, skipIndexation: true });
      this.refit();
      if (this.following) this.look(this.framing(), true);
    });
    this.resizes.observe(surface);
    void document.fonts.ready.then(() => this.redraw());
  }

  get camera(): Camera {
    const { x, y, ratio } = this.sigma.getCamera().getState();
    return { x, y, ratio: ratio / this.fit };
  }

  get size() {
    return this.sigma.getDimensions();
  }

  show(scene: Scene, spotlight: Spotlight): void {
    const same = scene === this.scene;
    [this.scene, this.spotlight] = [scene, spotlight];
    if (same) return this.redraw();
    const { radii } = scene.network.file;
    this.meanRadius = radii.reduce((sum, radius) => sum + radius, 0) / radii.length || 1;
    this.edgeContrast = 0;
    this.sigma.setGraph(scene.graph);
    this.refit();
  }

  /** Goes to this camera or, without one, to the spotlight. On a new map it does not glide. */
  aim(camera: Camera | undefined): void {
    const glide = this.aimedAt === this.scene?.network;
    this.aimedAt = this.scene?.network;
    this.following = !camera;
    if (camera && cameraText(camera) === cameraText(this.camera)) return;
    this.look(camera ?? this.framing(), glide);
  }

  look(camera: Camera, glide = false): void {
    this.target = camera;
    const state = this.stateOf({
      x: clamp(camera.x, 0, 1),
      y: clamp(camera.y, 0, 1),
      ratio: clamp(camera.ratio, NEAREST, FARTHEST),
    });
    const still = !glide || matchMedia("(prefers-reduced-motion: reduce)").matches;
    const lens = this.sigma.getCamera();
    if (still) lens.cancelAnimation().setState(state);
    else void lens.animate(state, { duration: 350 });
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
    const [left, right, bottom, top] = (["x", "y"] as const).flatMap((axis) => {
      const values = points.map((point) => point[axis]).sort((a, b) => a - b);
      return [values[0], values[values.length - 1]];
    });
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
    this.sigma.kill();
    this.surface.replaceChildren();
  }

  private refit(): void {
    this.fittedSize = `${this.size.width} ${this.size.height}`;
    const before = this.fit;
    const points = this.points([...(this.scene?.network.nodes.keys() ?? [])]);
    this.fit = 1; // since retreat() measures through it
    this.fit = this.retreat(WHOLE, points);
    if (this.fit !== before) this.look(this.target, this.sigma.getCamera().isAnimating());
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

  private points(indices: number[]): Point[] {
    return indices.flatMap((index) => this.sigma.getNodeDisplayData(String(index)) ?? []);
  }

  private stateOf({ x, y, ratio }: Camera) {
    return { x, y, ratio: ratio * this.fit, angle: 0 };
  }

  private framed(point: Point, camera: Camera): Point {
    return this.sigma.viewportToFramedGraph(point, { cameraState: this.stateOf(camera) });
  }

  private viewport(point: Point): Point {
    return this.sigma.graphToViewport(point, { cameraState: this.stateOf(this.camera) });
  }

  /** Pixels for a unit of the layout. */
  private get scale(): number {
    return (this.viewport({ x: 1000, y: 0 }).x - this.viewport({ x: 0, y: 0 }).x) / 1000;
  }

  /** Many lines would merge into a grey mass, so the more there are, the fainter all become. */
  private fadeEdges(): void {
    if (!this.scene) return;
    const { width, height } = this.size;
    const cover = (this.scene.edgeInk * this.scale * this.camera.ratio ** 2) / (width * height);
    // In steps, as each change has sigma colour every edge again.
    const contrast =
      Math.round(clamp(EDGE_COVER / cover, 0.25, 0.75) * CONTRAST_STEPS) / CONTRAST_STEPS;
    if (contrast === this.edgeContrast) return;
    this.edgeContrast = contrast;
    this.sigma.setGraphState({ edgeColours: edgeColours(this.scene.theme, contrast) });
  }

  /** Nodes keep the layout's proportions, but are never specks and stop growing when ample. */
  private scaleNodes(): void {
    const { width, height } = this.size;
    const room = Math.sqrt((width * height) / (this.scene?.network.nodes.length || 1));
    const least = clamp((0.105 * room) / Math.sqrt(this.camera.ratio), 1.5, 6);
    this.pixelsPerRadius =
      clamp(this.scale * this.meanRadius, least, LARGEST_RADIUS) / this.meanRadius;
  }

  private redraw(): void {
    if (!this.scene) return;
    const { width, height } = this.size;
    const [pen, under] = [this.overlay, this.regions].map((canvas) => {
      canvas.width = width * devicePixelRatio;
      canvas.height = height * devicePixelRatio;
      const cleared = canvas.getContext("2d");
      cleared?.scale(devicePixelRatio, devicePixelRatio);
      return cleared;
    });
    if (!pen || !under) return;
    const { positions, radii } = this.scene.network.file;
    const origin = this.viewport({ x: 0, y: 0 });
    const { scale } = this;
    const dot = (index: number) => ({
      index,
      x: origin.x + positions[index][0] * scale,
      y: origin.y + positions[index][1] * scale,
      radius: radii[index] * this.pixelsPerRadius,
    });
    this.ground.style.opacity = this.spotlight.nodes.length ? "0.4" : "";
    const frame = { width, height, scale, origin, dot, under, covered: [this.buttons()] };
    this.drawing = drawOverlay(pen, this.scene, this.spotlight, frame);
  }
}
