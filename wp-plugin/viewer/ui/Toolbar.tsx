import { useRef, useState } from "preact/hooks";

import { kindOf, type GraphName, type Kind } from "../data/formats";
import { __ } from "../i18n";
import { activeFilters } from "../model/filter";
import { selectedIn } from "../model/view";
import { Cite } from "./Cite";
import { choose, useViewer } from "./context";
import { Filters } from "./Filters";
import { Icon, IconButton } from "./Icon";
import { Search } from "./Search";
import { graphWords } from "./words";

type Drawer = "filter" | "download";

export function Toolbar({ full, toggleFull }: { full: boolean; toggleFull: () => void }) {
  const viewer = useViewer();
  const { network, view } = viewer;
  const [open, setOpen] = useState<Drawer | undefined>(undefined);
  const tools = useRef<HTMLDivElement>(null);
  const filters = activeFilters(network, view).length;
  const selected = selectedIn(view, "manuscripts").length + selectedIn(view, "texts").length;
  const kinds: Kind[] =
    network.file.kind === "texts" ? ["texts", "manuscripts"] : ["manuscripts", "texts"];

  const opener = (drawer: Drawer, label: string, badge = 0) => (
    <button
      class="tool"
      title={label}
      aria-expanded={open === drawer}
      onClick={() => setOpen(open === drawer ? undefined : drawer)}
    >
      <Icon name={drawer} />
      <span class="caption">{label}</span>
      {badge > 0 && <span class="badge">{badge}</span>}
    </button>
  );
  const closeOnEscape = (event: KeyboardEvent) => {
    if (event.key !== "Escape" || !open || event.defaultPrevented) return;
    event.preventDefault();
    tools.current?.querySelector<HTMLElement>("[aria-expanded=true]")?.focus();
    setOpen(undefined);
  };
  return (
    <div onKeyDown={closeOnEscape}>
      <div class="toolbar">
        <GraphSwitch />
        <Search
          label={__("Find a manuscript, text or author")}
          kinds={kinds}
          found={(kind, node) => choose(viewer, kind, { node })}
          foundOther={(choice) => choose(viewer, network.file.kind, choice)}
        />
        <div class="tools" ref={tools}>
          {opener("filter", __("Filter"), filters)}
          <button
            class="tool"
            title={__("My selection")}
            onClick={() => choose(viewer, network.file.kind, { selection: "shared" })}
          >
            <Icon name="selection" />
            <span class="unseen">{__("My selection")}</span>
            {selected > 0 && <span class="badge">{selected}</span>}
          </button>
          {opener("download", __("Cite and download"))}
          <IconButton
            name={full ? "shrink" : "grow"}
            label={full ? __("Leave full screen") : __("Full screen")}
            onClick={toggleFull}
          />
        </div>
      </div>
      {open === "filter" && <Filters />}
      {open === "download" && <Cite />}
    </div>
  );
}

function GraphSwitch() {
  const { result, network, go } = useViewer();
  const show = (graph: GraphName) => {
    // A collection has both texts and witnesses, so it stays chosen on every map.
    const left = kindOf(graph) === network.file.kind ? {} : { node: "", with: "", only: "" };
    go({ graph, at: "", ...left });
  };
  return (
    <div class="graphs" role="group" aria-label={__("Graph")}>
      {result.graphs.map((graph) => (
        <button key={graph} aria-pressed={graph === network.file.graph} onClick={() => show(graph)}>
          <b>{graphWords(graph).kind}</b> <span>{graphWords(graph).measure}</span>
        </button>
      ))}
    </div>
  );
}
