import type { Textless } from "../../data/exploration";
import type { Node } from "../../data/formats";
import { __, _n } from "../../i18n";
import type { Relative } from "../../model/network";
import { lightUp, useViewer } from "../context";
import { Icon } from "../Icon";
import { isolated, Label } from "../Label";
import { Search } from "../Search";
import {
  affinity,
  counted,
  firstOf,
  inCommon,
  nameOf,
  shownOf,
  whyInNoGraph,
  witnesses,
} from "../words";
import { Bar, Fold, Heading, List, Name, Names, NodeDot, Title, Unlisted } from "./pieces";
import { Reason } from "./Reason";
import { SelectButton } from "./Selection";
import { TextPage } from "./TextPage";
import { Neighbours, Origins } from "./Transmission";

export function NodeDetails({ index }: { index: number }) {
  const { result, network, config, go } = useViewer();
  const { kind } = network.file;
  const node = network.nodes[index];
  const texts = kind === "texts";
  const facts = texts
    ? [witnesses(node.count), node.period, node.date && __("earliest witness %s", node.date)]
    : [
        counted("texts", node.count),
        node.date,
        node.place,
        node.group && __("Group %s", node.group),
      ];
  const held = () => {
    const holdings = result.holdings();
    return (texts ? holdings?.witnesses(node.id) : holdings?.texts(node.id)) ?? [];
  };
  return (
    <>
      <Title kicker={texts ? __("Text") : __("Manuscript")}>
        <Label text={node.label} />
      </Title>
      <p class="facts">
        <NodeDot index={index} /> {isolated(facts.filter(Boolean).join(" · "))}
      </p>
      <div class="chips">
        {node.page && config.home && (
          <a href={pageOf(config.home, node.page)}>{__("Open its page")}</a>
        )}
        {texts && <TextPage id={node.id} />}
        <Memberships node={node} />
      </div>
      <SelectButton kind={kind} ids={[node.id]} />
      {node.other_places && (
        <p class="note">{__("Also named as places: %s", isolated(node.other_places.join("; ")))}</p>
      )}
      {texts && <Wordings node={node} />}
      <Relatives index={index} />
      {texts && <Neighbours node={node} />}
      {texts && <Origins ids={held()} />}
      <Fold summary={<Heading title={texts ? __("Witnesses") : __("Texts")} count={node.count} />}>
        {() => (
          <>
            <Names kind={texts ? "manuscripts" : "texts"} ids={held()} />
            <Unlisted kind={kind} id={node.id} />
          </>
        )}
      </Fold>
      <div class="section">
        <h3>{__("Compare")}</h3>
        <Search
          label={texts ? __("Compare with another text") : __("Compare with another manuscript")}
          kinds={[kind]}
          except={node.id}
          found={(_, id) => go({ with: id, at: "" })}
        />
        <p class="note">{__("Or hold Shift and choose a second dot on the map.")}</p>
      </div>
    </>
  );
}

export function TextlessDetails({ manuscript }: { manuscript: Textless }) {
  const { home } = useViewer().config;
  const [page] = manuscript.pages;
  return (
    <>
      <Title kicker={__("Manuscript")}>
        <Label text={manuscript.label} />
      </Title>
      <p>{whyInNoGraph(manuscript.reason)}</p>
      <div class="chips">
        {page && home && <a href={pageOf(home, page)}>{__("Open its page")}</a>}
      </div>
    </>
  );
}

function pageOf(home: string, post: number): string {
  const address = new URL(home);
  address.searchParams.set("p", String(post));
  return address.href;
}

function Wordings({ node }: { node: Node }) {
  const wordings = useViewer().result.holdings()?.wordings(node.id) ?? [];
  return (
    <>
      {node.inferred && (
        <p class="note">
          {__("≈ Inferred from authors and titles: the catalogue has no id for it.")}
        </p>
      )}
      {wordings.length > 0 && (
        <Fold
          open={node.inferred}
          summary={<Heading title={__("Wordings that were joined")} count={wordings.length} />}
        >
          {() => (
            <List first={3} items={wordings}>
              {(wording) => <Label text={wording} />}
            </List>
          )}
        </Fold>
      )}
    </>
  );
}

function Memberships({ node }: { node: Node }) {
  const viewer = useViewer();
  const groupings = [
    ...((node.family && viewer.result.families()) || []).filter(({ id }) => id === node.family),
    ...((node.collections && viewer.result.collections()) ?? []).filter(({ id }) =>
      node.collections?.includes(id),
    ),
  ];
  return (
    <List first={5} items={groupings}>
      {(grouping) => (
        <button
          class="button"
          title={`${shownOf(grouping).kind} · ${shownOf(grouping).size}`}
          onClick={() => lightUp(viewer, grouping)}
        >
          <Label text={nameOf(grouping)} />
        </button>
      )}
    </List>
  );
}

function Relatives({ index }: { index: number }) {
  const { network, remainder } = useViewer();
  const all = network.relatives(index);
  const relatives = all.filter(({ edge }) => remainder.passes(edge));
  const hidden = all.length - relatives.length;
  return (
    <div class="section">
      <h3>{network.file.kind === "texts" ? __("Travels most with") : __("Closest relatives")}</h3>
      {!all.length && (
        <p class="note">{__("None: it has nothing telling in common with any other.")}</p>
      )}
      <List class="relatives" first={5} items={relatives}>
        {(relative) => <RelativeRow key={relative.index} of={index} relative={relative} />}
      </List>
      {hidden > 0 && (
        <p class="note">
          {_n("The filters hide %s relative.", "The filters hide %s relatives.", hidden)}
        </p>
      )}
    </div>
  );
}

function RelativeRow({ of, relative: { index, edge } }: { of: number; relative: Relative }) {
  const { result, network, go } = useViewer();
  const { kind } = network.file;
  const [own, other] = [network.nodes[of], network.nodes[index]];
  const ids = kind === "texts" ? [] : (result.holdings()?.shared(kind, own.id, other.id) ?? []);
  const summary = (
    <span>
      {__("Why?")} {inCommon(kind, edge[3])}
      {ids.length > 0 && (
        <bdi>
          :{" "}
          {firstOf(
            ids.map(({ id }) => result.holdings()?.citedAs(id) ?? id),
            4,
          )}
        </bdi>
      )}
    </span>
  );
  return (
    <>
      <NodeDot index={index} />
      <Name kind={kind} id={other.id} />
      <span class="weight" title={__("Affinity")}>
        {affinity(network, edge[2])}
        <Bar share={network.strength(edge)} />
      </span>
      <Fold class="why" summary={summary}>
        {() => (
          <div class="reason">
            <Reason pair={[of, index]} weight={edge[2]} />
            <button class="button" onClick={() => go({ with: other.id, at: "" })}>
              <Icon name="columns" /> {__("Compare side by side")}
            </button>
          </div>
        )}
      </Fold>
    </>
  );
}
