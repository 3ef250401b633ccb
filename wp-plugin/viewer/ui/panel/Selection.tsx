/** A reader's own manuscripts and texts. */

import { useMemo, useRef } from "preact/hooks";

import type { Kind, Node } from "../../data/formats";
import { __ } from "../../i18n";
import { siglaOf, tableOf } from "../../model/selection";
import { listIn, MOST_SELECTED, selectedIn, SELECTED } from "../../model/view";
import { networkOf, useViewer, type Viewer } from "../context";
import { IconButton } from "../Icon";
import { Search } from "../Search";
import { counted } from "../words";
import { Heading, List, Name, Title } from "./pieces";
import { save, selectionCsv } from "./saving";
import { SelectionFigure, type Witness } from "./SelectionFigure";
import { Origins } from "./Transmission";

function select({ view, go }: Viewer, kind: Kind, ids: string[], wanted: boolean): void {
  const others = selectedIn(view, kind).filter((id) => !ids.includes(id));
  const now = wanted ? [...new Set([...selectedIn(view, kind), ...ids])] : others;
  go({ [SELECTED[kind]]: now.join("\n") });
}

function hasRoom({ view }: Viewer, ids: string[]): boolean {
  const all = [...selectedIn(view, "manuscripts"), ...selectedIn(view, "texts"), ...ids];
  return new Set(all).size <= MOST_SELECTED;
}

export function SelectButton({ kind, ids }: { kind: Kind; ids: string[] }) {
  const viewer = useViewer();
  const selected = ids.every((id) => selectedIn(viewer.view, kind).includes(id));
  const full = !selected && !hasRoom(viewer, ids);
  if (ids.length > MOST_SELECTED || !ids.length) return null;
  return (
    <button
      class="link select"
      disabled={full}
      onClick={() => select(viewer, kind, ids, !selected)}
    >
      {full
        ? __("A selection holds at most %s.", MOST_SELECTED)
        : selected
          ? __("Remove from my selection")
          : ids.length > 1
            ? __("Add %s to my selection", counted(kind, ids.length))
            : __("Add to my selection")}
    </button>
  );
}

export function Selection() {
  const viewer = useViewer();
  const { result, view, go } = viewer;
  const holdings = result.holdings();
  const network = networkOf(viewer, "manuscripts");
  const figure = useRef<SVGSVGElement>(null);
  const asked = [...selectedIn(view, "manuscripts"), ...selectedIn(view, "texts")];
  const manuscripts = selectedIn(view, "manuscripts").filter((id) => holdings?.items(id).length);
  const texts = selectedIn(view, "texts").filter((id) => holdings?.witnesses(id).length);
  const gone = holdings
    ? asked.filter((id) => !manuscripts.includes(id) && !texts.includes(id))
    : [];
  const all = view.selection === "all";
  const table = useMemo(
    () => holdings && tableOf(holdings, manuscripts, texts, all),
    [holdings, view.manuscript, view.text, all],
  );

  const own = new Map(
    listIn(view.siglum).map(
      (entry) =>
        entry
          .replace(/\p{Cc}/gu, "")
          .split(/=(.*)/, 2)
          .reverse() as [string, string],
    ),
  );
  const nodes = (table?.witnesses ?? []).map(
    ({ id }): Node => network?.node(id) ?? { id, label: id, count: 0 },
  );
  const sigla = siglaOf(
    nodes.map(({ short, label }) => short?.[0] ?? label),
    nodes.map(({ id }) => own.get(id)),
  );
  const witnesses = (table?.witnesses ?? []).map(({ copies }, n): Witness => ({
    node: nodes[n],
    siglum: sigla[n],
    copies,
  }));
  const rename = (id: string, typed: string) => {
    own.set(id, typed.replace(/[=\p{C}]/gu, "").trim());
    const entries = [...own].filter(([, siglum]) => siglum);
    go({ siglum: entries.map(([each, siglum]) => `${siglum}=${each}`).join("\n") }, "adjust");
  };
  const remover = (kind: Kind, id: string) => (
    <IconButton
      name="close"
      label={__("Remove from my selection")}
      onClick={() => select(viewer, kind, [id], false)}
    />
  );
  const sizes = [
    manuscripts.length > 0 && counted("manuscripts", manuscripts.length),
    texts.length > 0 && counted("texts", texts.length),
  ];
  return (
    <>
      <Title kicker={__("My selection")}>
        {sizes.filter(Boolean).join(" · ") || (holdings ? __("Nothing selected") : __("Loading…"))}
      </Title>
      {gone.map((id) => (
        <p key={id} class="missing">
          {__("“%s” is not in this graph.", id)}
        </p>
      ))}
      <p class="note">
        {hasRoom(viewer, [""])
          ? __("Select manuscripts, texts or both to see them aligned. The address keeps them.")
          : __("A selection holds at most %s.", MOST_SELECTED)}
      </p>
      {hasRoom(viewer, [""]) && (
        <Search
          label={__("Add a manuscript or text")}
          kinds={["manuscripts", "texts"]}
          found={(kind, id) => select(viewer, kind, [id], true)}
        />
      )}
      {holdings && table && witnesses.length > 0 && (
        <>
          <div class="key">
            <button
              class="button"
              onClick={() =>
                figure.current &&
                save("selection.svg", new XMLSerializer().serializeToString(figure.current))
              }
            >
              {__("Save as SVG")}
            </button>
            <button
              class="button"
              onClick={() => save("selection.csv", selectionCsv(holdings, table.texts, witnesses))}
            >
              {__("Save as CSV")}
            </button>
            {manuscripts.length + texts.length > 1 && !(manuscripts.length && texts.length) && (
              <label>
                <input
                  type="checkbox"
                  checked={all}
                  onInput={() => go({ selection: all ? "shared" : "all" })}
                />
                {texts.length
                  ? __("Also witnesses of only one")
                  : __("Also texts that only one holds")}
              </label>
            )}
          </div>
          <div class="figure" tabIndex={0} role="group" aria-label={__("The selection, aligned")}>
            <SelectionFigure {...{ figure, holdings, witnesses }} texts={table.texts} />
          </div>
          <div class="section">
            <Heading title={__("Manuscripts and their sigla")} count={witnesses.length} />
            <List class="selected" items={witnesses}>
              {({ node: { id, label }, siglum }) => (
                <>
                  <input
                    type="text"
                    maxLength={6}
                    aria-label={__("Siglum of %s", label)}
                    placeholder={siglum}
                    value={own.get(id) ?? ""}
                    onInput={(event) => rename(id, event.currentTarget.value)}
                  />
                  <Name kind="manuscripts" id={id} />
                  {manuscripts.length > 0 && remover("manuscripts", id)}
                </>
              )}
            </List>
          </div>
        </>
      )}
      {texts.length > 0 && (
        <div class="section">
          <Heading title={__("Texts")} count={texts.length} />
          <List class="selected" items={texts}>
            {(id) => (
              <>
                <Name kind="texts" id={id} />
                {remover("texts", id)}
              </>
            )}
          </List>
        </div>
      )}
      <Origins ids={nodes.map(({ id }) => id)} />
      {asked.length > 0 && (
        <p class="section">
          <button class="button" onClick={() => go({ manuscript: "", text: "", siglum: "" })}>
            {__("Empty the selection")}
          </button>
        </p>
      )}
    </>
  );
}
