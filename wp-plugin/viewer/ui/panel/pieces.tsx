/** Small parts that the panels share. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import type { Kind } from "../../data/formats";
import { __ } from "../../i18n";
import { nodeColour } from "../../map/theme";
import { choose, networkOf, towards, useViewer } from "../context";
import { Label } from "../Label";

export function Title({ kicker, children }: { kicker?: string; children: ComponentChildren }) {
  return (
    <header>
      {kicker && <p class="kicker">{kicker}</p>}
      <h2 tabIndex={-1}>{children}</h2>
    </header>
  );
}

/** A manuscript's or a text's name, which chooses it. */
export function Name({ kind, id, short }: { kind: Kind; id: string; short?: boolean }) {
  const viewer = useViewer();
  const { result, network, point } = viewer;
  const label =
    kind === "texts" && network.file.kind !== kind
      ? result.holdings()?.label(id)
      : networkOf(viewer, kind)?.node(id)?.label;
  const brief = short ? networkOf(viewer, kind)?.node(id)?.short?.[0] : undefined;
  if (!result.graphOf(kind)) return <Label text={label ?? id} />;
  const mark = () => point.current(kind === network.file.kind ? network.indexOf(id) : undefined);
  const unmark = () => point.current();
  return (
    <button
      class="link"
      title={
        label?.startsWith("≈")
          ? __("≈ marks a text that was inferred from authors and titles.")
          : brief && label
      }
      onClick={() => choose(viewer, kind, { node: id })}
      {...{ onPointerEnter: mark, onPointerLeave: unmark, onFocus: mark, onBlur: unmark }}
    >
      <Label text={brief ?? label ?? id} />
    </button>
  );
}

export function NodeDot({ index }: { index: number }) {
  const { network, view, theme } = useViewer();
  const colouring = network.colouring(view.colour);
  const { colour, label } = colouring.legend[colouring.of[index]];
  return <i class="dot" title={label} style={{ background: nodeColour(colour, theme) }} />;
}

/** Shows a finding's or an author's manuscripts on their map, or the texts on theirs. */
export function Lights(labels: Record<Kind, string>) {
  const viewer = useViewer();
  return (
    <p class="lights" role="group" aria-label={__("Light up")}>
      <span aria-hidden="true">{__("Light up")}</span>
      {(["manuscripts", "texts"] as const).map(
        (kind) =>
          labels[kind] && (
            <button
              key={kind}
              class="button"
              aria-pressed={viewer.network.file.kind === kind}
              onClick={() => viewer.go(towards(viewer, kind))}
            >
              {labels[kind]}
            </button>
          ),
      )}
    </p>
  );
}

export function Bar({ share }: { share: number }) {
  return <i class="bar" style={{ "--share": String(share) }} />;
}

interface ListProps<T> {
  items: T[];
  first?: number;
  class?: string;
  children: (item: T) => ComponentChildren;
}

/** A list that may be long: its beginning, and more on request. */
export function List<T>({ items, first = 12, children, class: name = "" }: ListProps<T>) {
  const [most, setMost] = useState(first);
  const shown = items.length <= most + 2 ? items : items.slice(0, most);
  const more = (button: HTMLElement) => {
    const list = button.previousElementSibling;
    setMost(most + 200);
    requestAnimationFrame(() => list?.children[most].querySelector("button")?.focus());
  };
  return (
    <>
      <ul class={`list ${name}`}>
        {shown.map((item, place) => (
          <li key={place}>{children(item)}</li>
        ))}
      </ul>
      {shown !== items && (
        <button class="link more" onClick={(event) => more(event.currentTarget)}>
          {__("Show more (%s)", items.length - most)}
        </button>
      )}
    </>
  );
}

export function Names({ kind, ids }: { kind: Kind; ids: string[] }) {
  return <List items={ids}>{(id) => <Name kind={kind} id={id} />}</List>;
}

/** Texts of this manuscript, or witnesses of this text, that no affinity counts. */
export function Unlisted({ kind, id }: { kind: Kind; id: string }) {
  const ids = useViewer().result.holdings()?.unlisted(kind, id) ?? [];
  if (!ids.length) return null;
  return (
    <>
      <p class="note">{__("Transcribed, but not in the list of contents:")}</p>
      <Names kind={kind === "texts" ? "manuscripts" : "texts"} ids={ids} />
    </>
  );
}

interface FoldProps {
  summary: ComponentChildren;
  open?: boolean;
  class?: string;
  /** Called only while the fold is open, so that nothing is loaded or made for a closed one. */
  children: () => ComponentChildren;
}

export function Fold({
  summary,
  open: atFirst = false,
  children,
  class: name = "section",
}: FoldProps) {
  const [open, setOpen] = useState(atFirst);
  return (
    <details class={name} open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {open && children()}
    </details>
  );
}

export function Heading({ title, count }: { title: string; count: number }) {
  return (
    <h3>
      {title} <small>{__("(%s)", count)}</small>
    </h3>
  );
}
