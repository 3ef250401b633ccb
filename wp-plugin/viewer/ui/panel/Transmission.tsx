/** When and where some manuscripts were written, and what stands around a text in them. */

import { useMemo } from "preact/hooks";

import { entryOf, type Neighbour } from "../../data/exploration";
import type { Node } from "../../data/formats";
import { __, alphabetical } from "../../i18n";
import { words } from "../../model/folding";
import { networkOf, useViewer } from "../context";
import { Label } from "../Label";
import { firstOf } from "../words";
import { Bar, Fold, List, Name, Names } from "./pieces";

const ROWS = 8;
/** The least room, in years, in which an open end fades out. */
const OPEN_END = 50;
const STEPS = [10, 25, 50, 100, 200, 500, 1000];

export function Origins({ ids }: { ids: string[] }) {
  const viewer = useViewer();
  if (!viewer.result.graphOf("manuscripts") || !ids.length) return null;
  const nodes = () => ids.flatMap((id) => networkOf(viewer, "manuscripts")?.node(id) ?? []);
  return (
    <>
      <Fold open summary={<h3>{__("In time")}</h3>}>
        {() => <Timeline nodes={nodes()} />}
      </Fold>
      <Fold open summary={<h3>{__("By place")}</h3>}>
        {() => <Places nodes={nodes()} />}
      </Fold>
    </>
  );
}

const start = (node: Node) => node.not_before ?? node.not_after ?? NaN;
const end = (node: Node) => node.not_after ?? node.not_before ?? NaN;

function Timeline({ nodes }: { nodes: Node[] }) {
  const dated = nodes
    .filter((node) => !Number.isNaN(start(node)))
    .sort((a, b) => start(a) + end(a) - start(b) - end(b) || start(a) - start(b));
  const undated = nodes.filter((node) => Number.isNaN(start(node)));
  const first = Math.min(...dated.map((node) => node.not_before ?? end(node) - OPEN_END));
  const last = Math.max(...dated.map((node) => node.not_after ?? start(node) + OPEN_END));
  const step = STEPS.find((each) => last - first <= 4 * each) ?? last - first;
  const from = step * Math.floor(first / step);
  const to = Math.max(step * Math.ceil(last / step), from + step);
  const range = (node: Node) => {
    const [left, right] = [node.not_before ?? from, node.not_after ?? to];
    const open = node.not_before === undefined ? " early" : node.not_after === undefined && " late";
    const style = { "--from": (left - from) / (to - from), "--to": (right - from) / (to - from) };
    return <i key={node.id} class={`range${open || ""}`} style={style} />;
  };
  return (
    <>
      {dated.length > 0 && (
        <div class="timeline" style={{ "--steps": (to - from) / step }}>
          {dated.length > ROWS + 2 && (
            <div class="ranges" style={{ height: `${Math.min(3 * dated.length, 120)}px` }}>
              {dated.map(range)}
            </div>
          )}
          <p class="axis" aria-hidden="true">
            {Array.from({ length: (to - from) / step + 1 }, (_, n) => (
              <span key={n}>{from + n * step}</span>
            ))}
          </p>
          <List first={ROWS} items={dated}>
            {(node) => (
              <>
                <Name kind="manuscripts" id={node.id} short /> <small>{node.date}</small>
                <span class="ranges">{range(node)}</span>
              </>
            )}
          </List>
        </div>
      )}
      <Remaining nodes={undated} summary={__("%s undated", undated.length)} />
    </>
  );
}

function Remaining({ nodes, summary }: { nodes: Node[]; summary: string }) {
  if (!nodes.length) return null;
  return (
    <Fold class="why" summary={summary}>
      {() => <Names kind="manuscripts" ids={nodes.map(({ id }) => id)} />}
    </Fold>
  );
}

function Places({ nodes }: { nodes: Node[] }) {
  const file = useViewer().result.file("transmission.json");
  const places = useMemo(() => {
    const groups = new Map<number | string, Node[]>();
    for (const node of nodes) {
      if (!node.place) continue;
      const key = entryOf(file?.places, node.id) ?? words(node.place).join(" ");
      if (!groups.get(key)?.push(node)) groups.set(key, [node]);
    }
    return [...groups.values()]
      .map((members) => ({ members, name: wordingsOf(members) }))
      .sort((a, b) => b.members.length - a.members.length || alphabetical(a.name, b.name));
  }, [file, nodes]);
  const unplaced = nodes.filter(({ place }) => !place);
  return (
    <>
      <List class="tallies places" first={5} items={places}>
        {({ members, name }) => (
          <Fold
            class=""
            summary={
              <>
                <Label text={name} />
                <Share count={members.length} of={nodes.length} />
              </>
            }
          >
            {() => <Names kind="manuscripts" ids={members.map(({ id }) => id)} />}
          </Fold>
        )}
      </List>
      <Remaining nodes={unplaced} summary={__("%s without a place", unplaced.length)} />
    </>
  );
}

/** A place goes by all its wordings, so that no witness loses its doubt. */
function wordingsOf(nodes: Node[]): string {
  const wordings = [...new Set(nodes.map(({ place = "" }) => place))];
  return firstOf(
    wordings.sort((a, b) => a.length - b.length),
    3,
    " / ",
  );
}

function Share({ count, of }: { count: number; of: number }) {
  return (
    <span class="weight">
      {__("%1$s of %2$s", count, of)}
      <Bar share={count / of} />
    </span>
  );
}

export function Neighbours({ node }: { node: Node }) {
  const { result, go } = useViewer();
  if (!result.has("transmission.json")) return null;
  const side = (title: string, none: string, neighbours: Neighbour[] = []) => (
    <>
      <p class="kicker">{title}</p>
      <List class="tallies neighbours" first={3} items={neighbours}>
        {([text, count, apart]) => (
          <>
            <span>
              {text ? <Name kind="texts" id={text} /> : <span class="note">{none}</span>}
              {apart > 0 && <small>{__("in %s of them, other contents stand there", apart)}</small>}
            </span>
            {text ? (
              <button title={__("Compare side by side")} onClick={() => go({ with: text, at: "" })}>
                <Share count={count} of={node.count} />
              </button>
            ) : (
              <Share count={count} of={node.count} />
            )}
          </>
        )}
      </List>
    </>
  );
  return (
    <Fold open summary={<h3>{__("Around it in its witnesses")}</h3>}>
      {() => {
        const [before, after] =
          entryOf(result.file("transmission.json")?.neighbours, node.id) ?? [];
        return (
          <>
            {side(__("Before it"), __("No text: it is the first"), before)}
            {side(__("After it"), __("No text: it is the last"), after)}
          </>
        );
      }}
    </Fold>
  );
}
