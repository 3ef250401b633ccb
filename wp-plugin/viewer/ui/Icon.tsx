const PATHS = {
  search: "M8.5 3a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11m4 9.5L17 17",
  filter: "M3 5h14M6 10h8M8.5 15h3",
  download: "M10 3v10M6 9l4 4 4-4M4 17h12",
  grow: "M3 8V3h5M12 3h5v5M17 12v5h-5M8 17H3v-5",
  shrink: "M8 3v5H3M12 3v5h5M12 17v-5h5M8 17v-5H3",
  plus: "M10 4v12M4 10h12",
  minus: "M4 10h12",
  whole: "M10 5a5 5 0 1 0 0 10 5 5 0 0 0 0-10M10 2v3M10 15v3M2 10h3M15 10h3",
  close: "M5 5l10 10M15 5L5 15",
  selection: "M5 3h10v14l-5-4-5 4z",
  columns: "M3 4h5.5v12H3zM11.5 4H17v12h-5.5z",
};

type Name = keyof typeof PATHS;

export function Icon({ name }: { name: Name }) {
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function IconButton(props: { name: Name; label: string; onClick: () => void }) {
  return (
    <button class="tool" aria-label={props.label} title={props.label} onClick={props.onClick}>
      <Icon name={props.name} />
    </button>
  );
}
