/** Why two nodes are close. */

import type { Edge } from "../../data/formats";
import { __, decimal } from "../../i18n";
import { useViewer } from "../context";
import { counted, inCommon, witnesses } from "../words";
import { Agreements, Both, Where } from "./Evidence";
import { Bar, List, Name } from "./pieces";

interface Props {
  pair: [number, number];
  weight?: number;
  /** Whether the contents stand side by side below, and show the shared texts already. */
  beside?: boolean;
}

export function Reason({ pair, weight = 0, beside }: Props) {
  const { network } = useViewer();
  const edge = network.between(...pair);
  const nodes = pair.map((index) => network.nodes[index]);
  const ids: [string, string] = [nodes[0].id, nodes[1].id];
  const kinship = network.file.parts.length > 0;
  return (
    <>
      {edge && <Parts edge={edge} />}
      {network.file.kind === "manuscripts" && (
        <p class="heads">
          <Both sides={nodes.map(({ short, label }) => short?.[0] ?? label)} />
        </p>
      )}
      {kinship && <Where ids={ids} />}
      {!beside && <Shared ids={ids} weight={weight} />}
      {kinship && <Agreements ids={ids} />}
    </>
  );
}

/** What each part of CS-VS adds to the affinity. */
function Parts({ edge }: { edge: Edge }) {
  const { parts } = useViewer().network.file;
  if (!parts.length) return null;
  const names: Partial<Record<string, string>> = {
    terms: __("Wording, texts, bibliography"),
    titles: __("Titles of the other contents"),
    clusters: __("Like blocks of texts"),
    cocitation: __("Share of texts in common"),
    keywords: __("Rare citations, subjects"),
  };
  return (
    <table class="parts">
      <caption>{__("What adds up to %s", decimal(edge[2], 3))}</caption>
      <tbody>
        {parts.map((part, place) => (
          <tr key={part}>
            <th scope="row">{names[part] ?? part}</th>
            <td>
              <Bar share={edge[5 + place] / edge[2]} />
            </td>
            <td>{decimal(edge[5 + place], 3)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The texts or witnesses in common. In tf-idf they are the parts, so each has its amount. */
function Shared({ ids, weight }: { ids: [string, string]; weight: number }) {
  const { result, network } = useViewer();
  const { kind, parts } = network.file;
  const holdings = result.holdings();
  const shared = holdings?.shared(kind, ...ids) ?? [];
  if (!holdings || !shared.length) return null;
  const texts = kind === "texts";
  const loci = texts ? [] : ids.map((id) => holdings.loci(id));
  const folios = (id: string) => {
    const found = texts
      ? ids.map((text) => holdings.loci(id).get(text))
      : loci.map((side) => side.get(id));
    const sides = found.map((own = []) => own.join(", "));
    return sides.some(Boolean) && <Both sides={sides} />;
  };
  return (
    <>
      <p class="label">
        {parts.length
          ? inCommon(kind, shared.length)
          : __("What adds up to %s", decimal(weight, 3))}
      </p>
      <List class="shared" first={6} items={shared}>
        {({ id, count, share }) => (
          <>
            <Name kind={texts ? "manuscripts" : "texts"} id={id} />
            <small>
              {!parts.length && <b>{decimal(share * weight, 3)}</b>}{" "}
              {texts ? counted("texts", count) : witnesses(count)}
            </small>
            {folios(id)}
          </>
        )}
      </List>
    </>
  );
}
