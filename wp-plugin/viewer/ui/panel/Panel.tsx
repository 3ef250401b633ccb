import { useLayoutEffect, useRef } from "preact/hooks";

import { __ } from "../../i18n";
import { chosenAuthor, chosenFinding, chosenGrouping } from "../../model/spotlight";
import { NO_CHOICE } from "../../model/view";
import { useViewer } from "../context";
import { IconButton } from "../Icon";
import { AuthorDetails } from "./AuthorDetails";
import { Comparison } from "./Comparison";
import { FindingDetails } from "./FindingDetails";
import { NodeDetails, TextlessDetails } from "./NodeDetails";
import { Overview } from "./Overview";
import { Selection } from "./Selection";

/** What is chosen, in words: the map's equal for those who cannot see or point at it. */
export function Panel() {
  const { result, network, view, go } = useViewer();
  const panel = useRef<HTMLDivElement>(null);
  const grouping = chosenFinding(result, view);
  const author = chosenAuthor(result, view);
  const first = network.indexOf(view.node);
  const second = view.with === view.node ? undefined : network.indexOf(view.with);
  const compares = !grouping && first !== undefined && second !== undefined;
  const choice = [
    view.node,
    view.with,
    view.collection,
    view.family,
    view.author,
    view.selection && "selection",
  ].join("\n");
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
  const unknown = [view.node, view.with].find((id) => id && !network.node(id));
  const textless = unknown
    ? [...result.leftOut, ...(result.file("search.json")?.textless ?? [])].find(
        ({ id }) => id === view.node,
      )
    : undefined;
  const loading =
    (view.collection && result.awaits("collections.json")) ||
    (view.family && result.awaits("groups.json")) ||
    (Boolean(unknown ?? view.author) && result.awaits("search.json"));
  const asked = unknown ?? (view.collection || view.family || view.author);
  const gone = !loading && !textless && (unknown ?? !(grouping ?? author)) && asked;
  return (
    <div
      ref={panel}
      class={`panel${compares || view.selection ? " wide" : ""}`}
      onKeyDown={closeOnEscape}
    >
      {chosen && <IconButton name="close" label={__("Close")} onClick={close} />}
      <div key={choice}>
        {gone && <p class="missing">{__("“%s” is not in this graph.", gone)}</p>}
        {grouping && grouping.id !== asked && !unknown && (
          <p class="missing">{__("This is the successor of “%s”.", asked)}</p>
        )}
        {grouping ? (
          <FindingDetails finding={grouping} />
        ) : author ? (
          <AuthorDetails
            author={author}
            manuscripts={chosenGrouping(result, view)?.manuscripts ?? []}
          />
        ) : view.selection ? (
          <Selection />
        ) : textless ? (
          <TextlessDetails manuscript={textless} />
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
