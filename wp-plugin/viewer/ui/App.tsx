import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import type { Source } from "../data/source";
import { __ } from "../i18n";
import { applyFilters } from "../model/filter";
import { addressOf, NO_FILTER } from "../model/view";
import { ViewerContext, type Config, type Viewer } from "./context";
import { useFullScreen, useRenewal, useSource, useTheme, useView } from "./hooks";
import { Legend } from "./Legend";
import { MapView } from "./MapView";
import { Notices } from "./Notices";
import { Panel } from "./panel/Panel";
import { Toolbar } from "./Toolbar";

interface Props {
  host: HTMLElement;
  config: Config;
  source: Source;
  /** Among the viewers of the page, from 1. */
  number: number;
}

export function App({ host, config, source, number }: Props) {
  const prefix = number === 1 ? "af-" : `af${number}-`;
  const frame = useRef<HTMLElement>(null);
  const [full, toggleFull] = useFullScreen(frame);
  const theme = useTheme(host);
  const viewer = useViewerState(source, config, prefix, theme);
  const standsIn = !viewer && source.failing && host.childElementCount > 0;

  useLayoutEffect(() => {
    host.classList.toggle("affinitas-unavailable", standsIn);
    // The stand-in would go on naming a manuscript that has since been withdrawn.
    if (viewer || source.offline) host.replaceChildren();
  });

  const style = {
    "--ink": theme.ink,
    "--paper": theme.paper,
    "--quiet": theme.quiet,
    "--accent": theme.accent,
    "--headings": theme.headings,
    "--height": config.height ? `${config.height}px` : "100%",
    "--map-height": config.height ? `${config.height - 160}px` : "100svh",
    colorScheme: theme.dark ? "dark" : "light",
  };
  if (standsIn) return <slot />;
  return (
    <section
      ref={frame}
      class={`viewer${full ? " full" : ""}${config.height ? "" : " fills"}`}
      style={style}
      aria-label={number === 1 ? __("Map of affinities") : __("Map of affinities %s", number)}
      onKeyDown={(event) => {
        if (event.key === "Escape" && full && !event.defaultPrevented) toggleFull();
      }}
    >
      {viewer ? (
        <ViewerContext.Provider value={viewer}>
          <div class="frame" aria-busy={viewer.outdated}>
            <Toolbar full={full} toggleFull={toggleFull} />
            <Notices failing={source.failing} />
            <div class="body">
              <div class="chart">
                <MapView />
                <Legend />
              </div>
              <Panel />
            </div>
          </div>
        </ViewerContext.Provider>
      ) : (
        <p class="frame waiting" role="status">
          {waitingFor(source)}
        </p>
      )}
    </section>
  );
}

function waitingFor({ offline, failing }: Source): string {
  if (offline) return __("The map is not available at present. It will appear here when it is.");
  return failing ? __("The map cannot be loaded just now. Trying again…") : __("Loading…");
}

/** Undefined until there is a graph to show. */
function useViewerState(
  source: Source,
  config: Config,
  prefix: string,
  theme: Viewer["theme"],
): Viewer | undefined {
  useSource(source);
  const [view, change] = useView(prefix);
  const point = useRef(() => undefined);
  const last = useRef<Viewer | undefined>(undefined);
  const { result } = source;
  const renewed = useRenewal(result, view, change);
  const graph = [view.graph, config.graph, result?.graphs[0]]
    .map((wanted) => result?.graphs.find((name) => name === wanted))
    .find(Boolean);
  const network = result?.network(graph);
  const filters = Object.keys(NO_FILTER).map((key) => view[key as keyof typeof NO_FILTER]);
  const byWitnesses = network?.file.kind === "texts" && Boolean(view.from || view.to || view.place);
  const witnesses = byWitnesses ? result?.network(result.graphOf("manuscripts")) : undefined;
  const holdings = byWitnesses ? result?.holdings() : undefined;
  const waits = byWitnesses && result?.graphOf("manuscripts") && !(witnesses && holdings);
  const remainder = useMemo(
    () => network && applyFilters(network, view, witnesses, holdings),
    [network, witnesses, holdings, view.only && view.colour, ...filters],
  );

  if (!result) last.current = undefined;
  else if (network && remainder) {
    const named = { graph: network.file.graph, result: result.name };
    last.current = {
      ...{ config, theme, result, renewed, network, remainder, view, point },
      outdated: Boolean(waits),
      go: (changed, manner = "step") => change({ ...named, ...changed }, manner),
      citable: () => addressOf({ ...view, ...named }, location.href, prefix),
    };
  } else if (last.current) last.current = { ...last.current, outdated: true };
  return last.current;
}
