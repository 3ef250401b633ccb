import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Kind } from "../data/formats";
import { __, _n } from "../i18n";
import { search, type Match } from "../model/search";
import { networkOf, useViewer } from "./context";
import { Icon } from "./Icon";
import { brief } from "./words";

const MOST_SHOWN = 30;

interface Props {
  label: string;
  kinds: Kind[];
  except?: string;
  found: (kind: Kind, id: string) => void;
}

export function Search({ label, kinds, except, found }: Props) {
  const viewer = useViewer();
  const [query, setQuery] = useState("");
  const [focused, setFocused] = useState(false);
  const [active, setActive] = useState(0);
  const list = useRef<HTMLUListElement>(null);
  const id = useId();

  const networks = focused ? kinds.flatMap((kind) => networkOf(viewer, kind) ?? []) : [];
  const matches = search(networks, query).filter(({ node }) => node.id !== except);
  const shown = matches.slice(0, MOST_SHOWN);
  const open = focused && query.trim() !== "";

  useLayoutEffect(() => {
    list.current?.children.item(active)?.scrollIntoView({ block: "nearest" });
  }, [active]);

  const take = ({ network, node }: Match) => {
    setQuery("");
    found(network.file.kind, node.id);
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
              <bdi>{match.node.label}</bdi>
              <small>{brief(match.node, match.network.file.kind)}</small>
            </li>
          ))}
        </ul>
        <p aria-live="polite">{open && tally(matches.length)}</p>
      </div>
    </div>
  );
}

function tally(count: number): string {
  if (!count) return __("Nothing found. Try part of a shelfmark, a title, an author or a place.");
  if (count > MOST_SHOWN) return __("The first %1$s of %2$s matches", MOST_SHOWN, count);
  return _n("%s match", "%s matches", count);
}
