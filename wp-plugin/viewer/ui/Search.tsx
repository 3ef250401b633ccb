import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import type { Kind } from "../data/formats";
import { __, _n } from "../i18n";
import { amongAuthors, amongNodes, amongTextless, search, type Found } from "../model/search";
import { networkOf, useViewer } from "./context";
import { Icon } from "./Icon";
import { Label } from "./Label";
import { brief, counted, whyInNoGraph } from "./words";

const MOST_SHOWN = 30;

interface Props {
  label: string;
  kinds: Kind[];
  except?: string;
  found: (kind: Kind, id: string) => void;
  /** With this it also finds authors, and manuscripts that are in no graph. */
  foundOther?: (choice: { author: string } | { node: string }) => void;
}

export function Search({ label, kinds, except, found, foundOther }: Props) {
  const viewer = useViewer();
  const [query, setQuery] = useState("");
  const [focused, setFocused] = useState(false);
  const [active, setActive] = useState(0);
  const list = useRef<HTMLUListElement>(null);
  const id = useId();

  const { result } = viewer;
  const file = focused ? result.file("search.json") : undefined;
  const offered = focused ? kinds.filter((kind) => result.graphOf(kind)) : [];
  const networks = offered.map((kind) => networkOf(viewer, kind));
  const loading = result.awaits("search.json") || networks.includes(undefined);
  const among = networks.flatMap((network) =>
    network && !result.awaits("search.json")
      ? amongNodes(network.file.kind, network.nodes, file)
      : [],
  );
  if (file && foundOther) {
    among.push(amongAuthors(file), amongTextless(file.textless), amongTextless(result.leftOut));
  }
  const { matches: all, near } = useMemo(
    () => search(among, query, file),
    [query, result, among.length, kinds[0]],
  );
  const matches = except === undefined ? all : all.filter(({ id }) => id !== except);
  const shown = matches.slice(0, MOST_SHOWN);
  const open = focused && query.trim() !== "";

  useLayoutEffect(() => {
    list.current?.children.item(active)?.scrollIntoView({ block: "nearest" });
  }, [active]);

  const take = ({ kind, id }: Found) => {
    setQuery("");
    if (kind === "author") foundOther?.({ author: id });
    else if (kind === "textless") foundOther?.({ node: id });
    else found(kind, id);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (!open || event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && shown.length) setActive((active + step + shown.length) % shown.length);
    else if (event.key === "Enter" && active < shown.length) take(shown[active]);
    else if (event.key === "Escape") setQuery("");
    else return;
    event.preventDefault();
  };
  return (
    <div class="search">
      <Icon name="search" />
      <input
        type="text"
        role="combobox"
        aria-label={label}
        placeholder={label}
        aria-autocomplete="list"
        aria-expanded={shown.length > 0}
        aria-controls={id}
        aria-activedescendant={active < shown.length ? `${id}-${active}` : undefined}
        autocomplete="off"
        spellcheck={false}
        enterkeyhint="search"
        value={query}
        onInput={(event) => {
          setQuery(event.currentTarget.value);
          setActive(0);
        }}
        onFocus={() => setFocused(true)}
        onBlur={() => setFocused(false)}
        onKeyDown={onKeyDown}
      />
      <div class={open ? "suggestions" : "unseen"} onMouseDown={(event) => event.preventDefault()}>
        <ul
          id={id}
          ref={list}
          role="listbox"
          tabIndex={-1}
          aria-label={label}
          hidden={!shown.length}
        >
          {shown.map((match, place) => (
            <li
              key={place}
              id={`${id}-${place}`}
              role="option"
              aria-selected={place === active}
              onClick={() => take(match)}
            >
              <Label text={match.label} />
              <small>{about(match)}</small>
            </li>
          ))}
        </ul>
        <p aria-live="polite">{open && (loading ? __("Loading…") : tally(matches.length, near))}</p>
      </div>
    </div>
  );
}

function about(found: Found): string {
  if (found.kind === "textless") return whyInNoGraph(found.reason);
  if (found.kind !== "author") return brief(found.node, found.kind);
  const sizes = [counted("texts", found.texts), counted("manuscripts", found.manuscripts)];
  return [__("Author"), ...sizes].join(" · ");
}

function tally(count: number, near: boolean): string {
  if (!count) return __("Nothing found. Try part of a shelfmark, a title, an author or a place.");
  if (near) return __("Nothing has all these words. These have the number.");
  if (count > MOST_SHOWN) return __("The first %1$s of %2$s matches", MOST_SHOWN, count);
  return _n("%s match", "%s matches", count);
}
