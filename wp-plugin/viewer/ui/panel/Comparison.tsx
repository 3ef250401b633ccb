import { __ } from "../../i18n";
import { kinshipOf } from "../../model/evidence";
import { useViewer, type Viewer } from "../context";
import { affinity, brief, inCommon } from "../words";
import { Fold, Name, NodeDot, Title } from "./pieces";
import { Reason } from "./Reason";
import { SelectButton } from "./Selection";
import { Contents, Witnesses } from "./SideBySide";

type Pair = [number, number];

export function Comparison({ pair }: { pair: Pair }) {
  const viewer = useViewer();
  const { result, network } = viewer;
  const { kind, parts } = network.file;
  const holdings = result.holdings();
  const [first, second] = pair.map((index) => network.nodes[index].id);
  const shared = holdings?.shared(kind, first, second).length;
  const { weight, note } = affinityOf(viewer, pair);
  const Sides = kind === "texts" ? Witnesses : Contents;
  const heads = pair.map((index) => (
    <th key={index} scope="col">
      <NodeDot index={index} /> <Name kind={kind} id={network.nodes[index].id} />
      <small>{brief(network.nodes[index], kind)}</small>
    </th>
  ));
  return (
    <>
      <Title kicker={__("Side by side")}>
        {[
          weight !== undefined && __("Affinity %s", affinity(network, weight)),
          shared !== undefined && inCommon(kind, shared),
        ]
          .filter(Boolean)
          .join(" · ") || __("Loading…")}
      </Title>
      {note && <p class="note">{note}</p>}
      <SelectButton kind={kind} ids={[first, second]} />
      {(Boolean(shared) || (parts.length > 0 && weight !== 0)) && (
        <Fold
          class="why"
          open={parts.length > 0}
          summary={network.between(...pair) ? __("Why they are close") : __("What they share")}
        >
          {() => (
            <div class="reason">
              <Reason pair={pair} weight={weight} beside={parts.length > 0} />
            </div>
          )}
        </Fold>
      )}
      {holdings && <Sides holdings={holdings} ids={[first, second]} heads={heads} />}
    </>
  );
}

/** Of any pair. Where it is not known, the note says what is. */
function affinityOf({ result, network }: Viewer, pair: Pair): { weight?: number; note?: string } {
  const edge = network.between(...pair);
  if (edge) return { weight: edge[2] };
  const [first, second] = pair.map((index) => network.nodes[index].id);
  const tfidf = result.holdings()?.tfidf(network.file.kind, first, second);
  if (network.file.graph !== "manuscripts-csvs") return { weight: tfidf };
  const file = result.file("manuscripts-csvs-pairs.json");
  if (tfidf === undefined || result.awaits("manuscripts-csvs-pairs.json")) return {};
  const known = file && kinshipOf(file, pair);
  if (known?.weight !== undefined) return known;
  const unknown = known
    ? __(
        "Their kinship is not published: in so large a catalogue each manuscript keeps the %1$s closest that were found, these two down to %2$s and %3$s.",
        known.closest,
        ...known.weakest.map((weight) => affinity(network, weight)),
      )
    : __("Neither is among the other’s ten closest.");
  return {
    note: `${unknown} ${__("Their affinity by shared texts is %s.", affinity(network, tfidf))}`,
  };
}
