import { useLayoutEffect, useRef } from "preact/hooks";

import { __ } from "../../i18n";
import { chosenGrouping } from "../../model/spotlight";
import { NO_CHOICE } from "../../model/view";
import { useViewer } from "../context";
import { IconButton } from "../Icon";
import { Comparison } from "./Comparison";
import { FindingDetails } from "./FindingDetails";
import { NodeDetails } from "./NodeDetails";
import { Overview } from "./Overview";

/** What is chosen, in words: the map's equal for those who cannot see or point at it. */
export function Panel() {
  const { result, network, view, go } = useViewer();
  const panel = useRef<HTMLDivElement>(null);
  const grouping = chosenGrouping(result, view);
  const first = network.indexOf(view.node);
  const second = view.with === view.node ? undefined : network.indexOf(view.with);
  const compares = !grouping && first !== undefined && second !== undefined;
  const choice = [view.node, view.with, view.collection, view.family].join("\n");
  const chosen = choice.trim() !== "";

  // Read before the control that made the choice has left the page.
  const root = panel.current?.getRootNode() as ShadowRoot | undefined;
  const chooser = root?.activeElement?.closest(".panel, .search");
  useLayoutEffect(() => {
    panel.current?.scrollTo(0, 0);
    if (chooser)
      panel.current?.querySelector("h2")?.focus({ preventScroll: chooser !== panel.current });
  }, [choice]);

  const close = () => go(compares ? { with: "" } : NO_CHOICE);
  const closeOnEscape = (event: KeyboardEvent) => {
    if (event.key !== "Escape" || !chosen || event.defaultPrevented) return;
    event.preventDefault();
    close();
  };
  const loading =
    (view.collection && result.awaits("collections.json")) ||
    (view.family && result.awaits("groups.json"));
  const gone =
    [view.node, view.with].find((id) => id && !network.node(id)) ??
    (!grouping && !loading && (view.collection || view.family));
  return (
    <div ref={panel} class={`panel${compares ? " wide" : ""}`} onKeyDown={closeOnEscape}>
      {chosen && <IconButton name="close" label={__("Close")} onClick={close} />}
      <div key={choice}>
        {gone && <p class="missing">{__("“%s” is not in this graph.", gone)}</p>}
        {grouping ? (
          <FindingDetails finding={grouping} />
        ) : compares ? (
          <Comparison pair={[first, second]} />
        ) : first !== undefined ? (
          <NodeDetails index={first} />
        ) : (
          <Overview />
        )}
      </div>
    </div>
  );
}
