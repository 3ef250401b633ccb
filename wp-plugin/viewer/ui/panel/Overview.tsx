import type { Collection, Family } from "../../data/formats";
import { __, alphabetical } from "../../i18n";
import { lightUp, networkOf, useViewer } from "../context";
import { counted, firstOf, graphWords, nameOf, sizeOf } from "../words";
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
      {collections > 0 && (
        <Fold open summary={<Heading title={__("Collections")} count={collections} />}>
          {() => (
            <>
              <p class="note">{__("Texts that travel together more often than chance allows.")}</p>
              <List first={4} items={result.collections() ?? []}>
                {(collection) => <GroupingEntry grouping={collection} />}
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
                {(family) => <GroupingEntry grouping={family} />}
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

function GroupingEntry({ grouping }: { grouping: Collection | Family }) {
  const viewer = useViewer();
  const hint =
    "core" in grouping
      ? firstOf(grouping.core, 4)
      : networkOf(viewer, "manuscripts")?.node(grouping.medoid)?.label;
  return (
    <button class="entry" onClick={() => lightUp(viewer, grouping)}>
      <b>
        <bdi>{nameOf(grouping)}</bdi>
      </b>{" "}
      <small>{sizeOf(grouping)}</small> <bdi class="aside">{hint}</bdi>
    </button>
  );
}
