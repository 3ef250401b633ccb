import { useMemo } from "preact/hooks";

import { __, alphabetical, decimal } from "../i18n";
import type { Network } from "../model/network";
import { placesOf } from "../model/folding";
import { numberIn, type NO_FILTER } from "../model/view";
import { networkOf, useViewer } from "./context";
import { isolated } from "./Label";

const MOST_PLACES = 200;

export function Filters() {
  const viewer = useViewer();
  const { result, network, view, go } = viewer;
  const texts = network.file.kind === "texts";
  const witnesses = networkOf(viewer, "manuscripts");
  if (texts) result.holdings(); // so that the first filter need not wait for them
  const { places, groups, first, last, highest, mostShared } = useMemo(
    () => rangesOf(network, witnesses ?? network),
    [network, witnesses],
  );

  const bound = (key: keyof typeof NO_FILTER, off = "") => ({
    value: view[key] || off,
    onInput: ({ currentTarget: { value } }: { currentTarget: { value: string } }) =>
      go({ [key]: value === off ? "" : value }, "adjust"),
  });
  const year = (key: "from" | "to", label: string, hint: number) => (
    <input type="number" aria-label={label} placeholder={String(hint)} {...bound(key)} />
  );
  return (
    <div class="drawer filters" role="group" aria-label={__("Filter")}>
      {first <= last && (
        <div class="field">
          {!texts ? __("Date") : witnesses ? __("Date of a witness") : __("Earliest witness")}
          <span>
            {year("from", __("From the year"), first)}–{year("to", __("To the year"), last)}
          </span>
        </div>
      )}
      {places.length > 0 && (
        <label class="field">
          {texts ? __("Place of a witness") : __("Place")}
          <input type="text" list="places" placeholder={__("Any")} {...bound("place")} />
          <datalist id="places">
            {places.map((place) => (
              <option key={place} value={place} />
            ))}
          </datalist>
        </label>
      )}
      {groups.length > 0 && (
        <label class="field">
          {__("Group")}
          <select {...bound("group")}>
            <option value="">{__("Any")}</option>
            {groups.map(([number, label]) => (
              <option key={number} value={number}>
                {isolated(label)}
              </option>
            ))}
          </select>
        </label>
      )}
      <label class="field">
        <span>
          {__("Least affinity")} <b aria-hidden="true">{decimal(numberIn(view.affinity) ?? 0)}</b>
        </span>
        <input
          type="range"
          min="0"
          max={Math.ceil(100 * highest) / 100}
          step="0.01"
          {...bound("affinity", "0")}
        />
      </label>
      <label class="field">
        <span>
          {texts ? __("Least shared witnesses") : __("Least shared texts")}{" "}
          <b aria-hidden="true">{numberIn(view.shared) ?? 0}</b>
        </span>
        <input type="range" min="0" max={mostShared} {...bound("shared", "0")} />
      </label>
    </div>
  );
}

/** The values that the filters can usefully take. */
function rangesOf(network: Network, witnesses: Network) {
  const places = new Map<string, number>();
  const groups = new Map<number, string>();
  const grouping = "group" in network.file.colourings ? network.colouring("group") : undefined;
  let [first, last] = [Infinity, -Infinity];
  network.nodes.forEach(({ group }, index) => {
    if (group && grouping) groups.set(group, grouping.legend[grouping.of[index]].label);
  });
  for (const node of witnesses.nodes) {
    const { not_before, not_after } = node;
    for (const place of placesOf(node)) places.set(place, (places.get(place) ?? 0) + 1);
    first = Math.min(first, not_before ?? not_after ?? Infinity);
    last = Math.max(last, not_after ?? not_before ?? -Infinity);
  }
  const commonest = [...places].sort((a, b) => b[1] - a[1]).slice(0, MOST_PLACES);
  return {
    places: commonest.map(([place]) => place).sort(alphabetical),
    groups: [...groups].sort((a, b) => a[0] - b[0]),
    first,
    last,
    highest: network.file.edges.reduce((most, edge) => Math.max(most, edge[2]), 0),
    mostShared: network.file.edges.reduce((most, edge) => Math.max(most, edge[3]), 1),
  };
}
