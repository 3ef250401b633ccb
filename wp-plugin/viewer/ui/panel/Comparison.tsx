import { __ } from "../../i18n";
import { useViewer } from "../context";
import { affinity, brief, inCommon } from "../words";
import { Fold, Name, NodeDot, Title } from "./pieces";
import { Parts, Shared } from "./Reason";
import { Contents, Witnesses } from "./SideBySide";

export function Comparison({ pair }: { pair: [number, number] }) {
  const { result, network } = useViewer();
  const { kind, parts } = network.file;
  const edge = network.between(...pair);
  const holdings = result.holdings();
  const [first, second] = pair.map((index) => network.nodes[index].id);
  const shared = holdings?.shared(kind, first, second).length;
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
          edge && __("Affinity %s", affinity(network, edge[2])),
          shared !== undefined && inCommon(kind, shared),
        ]
          .filter(Boolean)
          .join(" · ") || __("Loading…")}
      </Title>
      {!edge && <p class="note">{__("Neither is among the other’s ten closest.")}</p>}
      {edge && (
        <Fold class="why" open={parts.length > 0} summary={__("Why they are close")}>
          {() => (
            <div class="reason">
              {parts.length ? <Parts edge={edge} /> : <Shared pair={pair} edge={edge} />}
            </div>
          )}
        </Fold>
      )}
      {holdings && <Sides holdings={holdings} ids={[first, second]} heads={heads} />}
    </>
  );
}
