import type { Finding } from "../../data/formats";
import { __, alphabetical } from "../../i18n";
import { lightUp, useViewer } from "../context";
import { isolated, Label } from "../Label";
import { counted, graphWords, nameOf, shownOf } from "../words";
import { Fold, Heading, List, Names, Title } from "./pieces";

export function Overview() {
  const { result, network, remainder } = useViewer();
  const { graph, kind } = network.file;
  const { collections = 0, families = 0 } = result.manifest.counts;
  const words = graphWords(graph);
  const shown = () =>
    network.nodes
      .filter((_, index) => remainder.kept[index])
      .sort((a, b) => alphabetical(a.label, b.label))
      .map(({ id }) => id);
  const size =
    kind === "texts"
      ? __("A larger dot has more witnesses. Choose one to see which texts travel with it.")
      : __(
          "A larger dot holds more texts. Choose one to see its relatives, and why they are close.",
        );
  return (
    <>
      <Title>{counted(kind, network.nodes.length)}</Title>
      <p>
        {network.nodes.length
          ? `${words.about} ${size}`
          : __("No manuscript with texts has been published yet.")}
      </p>
      {(network.nodes.some(({ inferred }) => inferred) ||
        result.collections()?.some(({ hint }) => hint?.includes("≈"))) && (
        <p class="note">{__("≈ marks a text that was inferred from authors and titles.")}</p>
      )}
      {collections > 0 && (
        <Fold open summary={<Heading title={__("Collections")} count={collections} />}>
          {() => (
            <>
              <p class="note">{__("Texts that travel together more often than chance allows.")}</p>
              <List first={4} items={result.collections() ?? []}>
                {(collection) => <FindingEntry finding={collection} />}
              </List>
            </>
          )}
        </Fold>
      )}
      {families > 0 && (
        <Fold summary={<Heading title={__("Families")} count={families} />}>
          {() => (
            <>
              <p class="note">{__("Manuscripts that are closely related.")}</p>
              <List items={result.families() ?? []}>
                {(family) => <FindingEntry finding={family} />}
              </List>
            </>
          )}
        </Fold>
      )}
      {remainder.count > 0 && (
        <Fold summary={<Heading title={words.kind} count={remainder.count} />}>
          {() => <Names kind={kind} ids={shown()} />}
        </Fold>
      )}
    </>
  );
}

function FindingEntry({ finding }: { finding: Finding }) {
  const viewer = useViewer();
  return (
    <button class="entry" onClick={() => lightUp(viewer, finding)}>
      <b>
        <Label text={nameOf(finding)} />
      </b>{" "}
      <small>{shownOf(finding).size}</small>{" "}
      <span class="aside">{finding.hint?.split(", ").map(isolated).join(", ")}</span>
    </button>
  );
}
