/** Mouse, touch and keys on the map. None of them keeps the page from scrolling. */

import type { Dot } from "./labels";
import { WHOLE, type Point, type Stage } from "./stage";

const CLICK_SLACK = 5;
const TOUCH_SLACK = 16;
const KEY_STEP = 60;
export const ZOOM_STEP = 1.6;

const ARROWS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export interface Reactions {
  moved(): void;
  pointed(dot: Dot | undefined): void;
  picked(dot: Dot | undefined, second: boolean): void;
  /** The wheel was left to the page. */
  scrolled(): void;
}

export function centreOf(stage: Stage): Point {
  return { x: stage.size.width / 2, y: stage.size.height / 2 };
}

function pageScrolls(surface: HTMLElement): boolean {
  return !surface.closest(".full") && document.documentElement.scrollHeight > innerHeight + 1;
}

export function listen(surface: HTMLElement, stage: Stage, react: Reactions, signal: AbortSignal) {
  const on = <K extends keyof HTMLElementEventMap>(
    type: K,
    listener: (event: HTMLElementEventMap[K]) => void,
  ) => surface.addEventListener(type, listener, { signal, passive: false });
  const pointOf = (event: MouseEvent): Point => {
    const { left, top } = surface.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };
  const move = (from: Point, to: Point, factor = 1) => {
    stage.move(from, to, factor);
    react.pointed(undefined);
    react.moved();
  };
  const apart = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
  const midway = (a: Point, b: Point) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

  const pointers = new Map<number, Point>();
  let dragged = false;
  let slack = CLICK_SLACK;

  on("pointerdown", (event) => {
    if (event.button !== 0) return;
    pointers.set(event.pointerId, pointOf(event));
    dragged = pointers.size > 1;
    slack = event.pointerType === "touch" ? TOUCH_SLACK : CLICK_SLACK;
    surface.setPointerCapture(event.pointerId);
  });
  on("pointermove", (event) => {
    const [before, now] = [pointers.get(event.pointerId), pointOf(event)];
    if (!before) return react.pointed(stage.dotAt(now, CLICK_SLACK));
    if (!dragged && apart(before, now) < slack) return;
    dragged = true;
    pointers.set(event.pointerId, now);
    const other = [...pointers.values()].find((point) => point !== now);
    if (!other) move(before, now);
    else
      move(
        midway(before, other),
        midway(now, other),
        apart(now, other) / (apart(before, other) || 1),
      );
  });
  on("pointerup", (event) => pointers.delete(event.pointerId));
  on("pointercancel", (event) => pointers.delete(event.pointerId));
  on("blur", () => react.pointed(undefined));
  on("pointerleave", () => react.pointed(undefined));
  on("touchmove", (event) => {
    if (event.touches.length > 1 && event.cancelable) event.preventDefault();
  });
  on("click", (event) => {
    // The second click of a double one must not undo what the first has chosen.
    if (dragged || event.detail > 1) return;
    react.picked(
      stage.dotAt(pointOf(event), slack),
      event.shiftKey || event.ctrlKey || event.metaKey,
    );
  });
  on("dblclick", (event) => move(pointOf(event), pointOf(event), ZOOM_STEP));
  on("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey && pageScrolls(surface)) return react.scrolled();
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    // A trackpad's pinch comes in many small steps, a wheel in few large ones.
    move(pointOf(event), pointOf(event), Math.exp(-Math.min(Math.max(pixels, -30), 30) / 100));
  });
  on("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const centre = centreOf(stage);
    const nearest = () => stage.dotAt(centre, Infinity);
    const arrow = ARROWS[event.key];
    const step = event.shiftKey ? KEY_STEP / 6 : KEY_STEP;
    if (arrow) move(centre, { x: centre.x + arrow[0] * step, y: centre.y + arrow[1] * step });
    else if (event.key === "+" || event.key === "=") move(centre, centre, ZOOM_STEP);
    else if (event.key === "-") move(centre, centre, 1 / ZOOM_STEP);
    else if (event.key === "0" || event.key === "Home") {
      stage.look(WHOLE);
      react.moved();
    } else if (event.key === "Escape") return react.picked(undefined, false);
    else if (event.key === "Enter") react.picked(nearest(), event.shiftKey);
    else return;
    event.preventDefault();
    // After the next frame, name the node that Enter would choose.
    if (event.key !== "Enter") requestAnimationFrame(() => react.pointed(nearest()));
  });
}
