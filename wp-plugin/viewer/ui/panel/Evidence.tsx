/** What two manuscripts' descriptions say alike, with the places at which to check it. */

import { useMemo } from "preact/hooks";

import type { Statement } from "../../data/exploration";
import type { Item } from "../../data/formats";
import { __, _n } from "../../i18n";
import { agreements, correspondences, type Agreement } from "../../model/evidence";
import { useViewer } from "../context";
import { isolated } from "../Label";
import { counted } from "../words";
import { List } from "./pieces";

type Ids = [string, string];

/** One thing of each manuscript, always in the same two columns. */
export function Both({ sides }: { sides: string[] }) {
  return (
    <span class="both">
      {sides.map((side, place) => (
        <span key={place}>{isolated(side) || "–"}</span>
      ))}
    </span>
  );
}

function stretch(items: Item[], first: number, last: number): string {
  const [from, to] = [items[first], items[last]];
  const numbers = first === last ? __("item %s", from[1]) : __("items %1$s–%2$s", from[1], to[1]);
  const loci = items.slice(first, last + 1).flatMap(([, , locus]) => locus || []);
  const folios = [...new Set([loci[0], loci.at(-1)])].join(" … ");
  return folios ? `${numbers} (${folios})` : numbers;
}

export function Where({ ids }: { ids: Ids }) {
  const { result } = useViewer();
  const [file, holdings] = [result.file("correspondences.json"), result.holdings()];
  const found = file && holdings ? correspondences(file, ids) : [];
  if (!holdings || !found.length) return null;
  const [own, other] = ids.map((id) => holdings.items(id));
  return (
    <>
      <p class="label">{__("Where they answer to each other")}</p>
      <List class="evidence where" first={3} items={found}>
        {([first, last, otherFirst, otherLast, answering]) => (
          <>
            <Both sides={[stretch(own, first, last), stretch(other, otherFirst, otherLast)]} />
            {last > first && <small>{_n("%s item answers", "%s items answer", answering)}</small>}
          </>
        )}
      </List>
    </>
  );
}

export function Agreements({ ids }: { ids: Ids }) {
  const { result } = useViewer();
  const [file, holdings] = [result.file("evidence.json"), result.holdings()];
  const found = useMemo(() => (file ? agreements(file, ids) : []), [file, ...ids]);
  if (!file || !holdings) return null;
  const at = ([, item]: Statement, side: number) =>
    item === null ? "" : stretch(holdings.items(ids[side]), item, item);
  const section = (title: string, name: string, some: Agreement[]) =>
    some.length > 0 && (
      <>
        <p class="label">
          {title} <small>{__("(%s)", some.length)}</small>
        </p>
        <List class={`evidence ${name}`} first={3} items={some}>
          {({ sides, holders }) => (
            <>
              {sides[0][2] === sides[1][2] ? (
                <bdi class="said">{sides[0][2]}</bdi>
              ) : (
                <span class="both said">
                  <bdi>{sides[0][2]}</bdi>
                  <bdi>{sides[1][2]}</bdi>
                </span>
              )}
              {name === "wording" && <Both sides={sides.map(at)} />}
              <small>{__("in %s", counted("manuscripts", holders))}</small>
            </>
          )}
        </List>
      </>
    );
  const cites = ({ sides }: Agreement) => sides[0][0] === "citation";
  // A text that they share has been named already, with its author and title.
  const repeats = ({ sides }: Agreement) => {
    const [own, other] = sides.map(([, item], side) => holdings.items(ids[side])[item ?? 0][0]);
    return sides[0][0] !== "quotation" && own.some((text) => other.includes(text));
  };
  return (
    <>
      {section(
        __("Names and passages that agree"),
        "wording",
        found.filter((each) => !cites(each) && !repeats(each)),
      )}
      {section(__("Shared citations and subjects"), "citations", found.filter(cites))}
      <p class="note">
        {__(
          "Shorter agreements anywhere in the items count too, even in the cataloguers’ notes, which are not quoted.",
        )}
      </p>
    </>
  );
}
