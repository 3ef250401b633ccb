import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { __ } from "../i18n";
import { centreOf, listen, ZOOM_STEP } from "../map/gestures";
import type { Box, Dot } from "../map/labels";
import { sceneOf } from "../map/scene";
import { Stage, WHOLE } from "../map/stage";
import { activeFilters } from "../model/filter";
import { chosenGrouping, spotlightOf, type Spotlight } from "../model/spotlight";
import { cameraIn, cameraText, NO_CHOICE, NO_FILTER } from "../model/view";
import { useViewer, type Viewer } from "./context";
import { IconButton } from "./Icon";
import { Label } from "./Label";
import { brief, counted } from "./words";

const HINT_MILLISECONDS = 1500;

interface MapProps {
  surface: RefObject<HTMLDivElement | null>;
  spotlight: Spotlight;
}

export function MapView() {
  const { result, network, remainder, view, go } = useViewer();
  const members = chosenGrouping(result, view)?.[network.file.kind];
  const spotlight = useMemo(
    () => spotlightOf(network, remainder, view, members),
    [network, remainder, view.node, view.with, members],
  );
  const surface = useRef<HTMLDivElement>(null);
  const clear = () => {
    go(NO_FILTER);
    surface.current?.focus({ preventScroll: true });
  };
  return (
    <>
      <Chart surface={surface} spotlight={spotlight} />
      <div role="status">
        <span class="unseen">
          {spotlight.chosen.map((index) => __("Chosen: %s.", network.nodes[index].label)).join(" ")}
        </span>
        {activeFilters(network, view).length > 0 && (
          <p class="tally">
            {__("%1$s of %2$s shown", remainder.count, network.nodes.length)}
            <button class="link" onClick={clear}>
              {__("Clear filters")}
            </button>
          </p>
        )}
      </div>
    </>
  );
}

function Chart({ surface, spotlight }: MapProps) {
  const viewer = useViewer();
  const { network, remainder, view, theme, go } = viewer;
  const colouring = network.colouring(view.colour);
  const scene = useMemo(
    () => sceneOf(network, remainder, colouring, theme),
    [network, remainder, colouring, theme],
  );
  const { stage, pointed, hinting, remember } = useStage(viewer, surface);

  useLayoutEffect(() => stage?.show(scene, spotlight), [stage, scene, spotlight]);
  useLayoutEffect(() => stage?.aim(cameraIn(view.at)), [stage, view.at, network, spotlight]);

  const zoom = (factor: number) => {
    if (stage) stage.move(centreOf(stage), centreOf(stage), factor);
    remember();
  };
  const showWhole = () => go({ at: spotlight.nodes.length ? cameraText(WHOLE) : "" }, "replace");
  return (
    <div class="map">
      <div
        ref={surface}
        class={`surface${pointed ? " pointing" : ""}${view.at || spotlight.nodes.length ? " near" : ""}`}
        tabIndex={0}
        role="application"
        aria-label={__("Map of %s", counted(network.file.kind, network.nodes.length))}
        aria-describedby="keys"
      />
      <p id="keys" class="hint keys">
        {__("Arrows move, + and − zoom, 0 shows all. Enter chooses, Shift+Enter compares.")}
      </p>
      {hinting && <p class="hint">{__("Hold Ctrl or ⌘ to zoom with the wheel")}</p>}
      <div aria-live="polite">{pointed && stage && <Tip dot={pointed} size={stage.size} />}</div>
      <div class="zoom">
        <IconButton name="plus" label={__("Zoom in")} onClick={() => zoom(ZOOM_STEP)} />
        <IconButton name="minus" label={__("Zoom out")} onClick={() => zoom(1 / ZOOM_STEP)} />
        <IconButton name="whole" label={__("Show the whole map")} onClick={showWhole} />
      </div>
    </div>
  );
}

function Tip({ dot, size }: { dot: Dot; size: { width: number; height: number } }) {
  const { network } = useViewer();
  const node = network.nodes.at(dot.index);
  if (!node) return null;
  const style = {
    "--x": `${dot.x}px`,
    "--y": `${dot.y}px`,
    "--radius": `${dot.radius + 3}px`,
    // The nearer the dot is to a side, the further the tip leans to the other.
    "--lean": `${(-100 * dot.x) / size.width}%`,
  };
  return (
    <div style={style}>
      <i class="halo" />
      <p class={`tip${dot.y < 100 ? " below" : ""}`}>
        <Label text={node.label} />
        <small>{brief(node, network.file.kind)}</small>
      </p>
    </div>
  );
}

/** The stage on its surface, with the gestures that work it. */
function useStage(viewer: Viewer, surface: MapProps["surface"]) {
  const [stage, setStage] = useState<Stage | undefined>(undefined);
  const [pointed, setPointed] = useState<Dot | undefined>(undefined);
  const [hinting, setHinting] = useState(false);
  const now = useRef(viewer);
  now.current = viewer;

  const remember = (moved = stage) => {
    const { view, result, go } = now.current;
    // Looking around does not take back the warning that a cited result is superseded.
    if (moved) go({ at: cameraText(moved.camera), result: view.result || result.name }, "replace");
  };
  const picked = (dot: Dot | undefined, second: boolean) => {
    const { view, network, go } = now.current;
    const id = dot ? network.nodes[dot.index].id : "";
    if (second && view.node) go({ with: id === view.node ? "" : id });
    else if (id || view.node || view.collection || view.family) go({ ...NO_CHOICE, node: id });
  };

  useLayoutEffect(() => {
    const element = surface.current;
    if (!element) return;
    const made = new Stage(element, () => buttonsOver(element));
    const stop = new AbortController();
    const { signal } = stop;
    let hint = 0;
    const scrolled = () => {
      setHinting(true);
      clearTimeout(hint);
      hint = window.setTimeout(() => setHinting(false), HINT_MILLISECONDS);
    };
    listen(
      element,
      made,
      { moved: () => remember(made), pointed: setPointed, picked, scrolled },
      signal,
    );
    viewer.point.current = (index) => setPointed(made.dotOf(index));
    setStage(made);
    return () => {
      stop.abort();
      made.destroy();
    };
  }, []);

  const { view, network } = viewer;
  useLayoutEffect(
    () => setPointed(undefined),
    [network, view.node, view.with, view.collection, view.family],
  );
  return { stage, pointed, hinting, remember };
}

function buttonsOver(surface: HTMLElement): Box {
  const buttons = surface.parentElement?.querySelector<HTMLElement>(".zoom") ?? surface;
  const { offsetLeft: x, offsetTop: y, offsetWidth: width, offsetHeight: height } = buttons;
  return { x, y, width, height };
}
