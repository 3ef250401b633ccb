/** Phrases that several parts of the viewer use. */

import type { Textless } from "../data/exploration";
import type { Finding, GraphName, Kind, Node, Shown } from "../data/formats";
import { __, _n, decimal, inLanguage } from "../i18n";
import type { Network } from "../model/network";
import { isolated } from "./Label";

export function graphWords(graph: GraphName): { kind: string; measure: string; about: string } {
  return {
    "manuscripts-csvs": {
      kind: __("Manuscripts"),
      measure: __("by kinship"),
      about: __(
        "Manuscripts lie close together if they hold the same texts, in like wording and arrangement (CS-VS).",
      ),
    },
    "manuscripts-tfidf": {
      kind: __("Manuscripts"),
      measure: __("by shared texts"),
      about: __(
        "Manuscripts lie close together if they hold the same texts. A rare text counts for more than a common one (tf-idf).",
      ),
    },
    "texts-tfidf": {
      kind: __("Texts"),
      measure: __("by shared witnesses"),
      about: __(
        "Texts lie close together if the same manuscripts hold them. A small manuscript counts for more than a large one (tf-idf).",
      ),
    },
  }[graph];
}

export function counted(kind: Kind, count: number): string {
  return kind === "texts"
    ? _n("%s text", "%s texts", count)
    : _n("%s manuscript", "%s manuscripts", count);
}

export function affinity({ file }: Network, weight: number): string {
  if (!weight) return "0";
  return decimal(weight, file.decimals?.find(([least]) => weight >= least)?.[1]);
}

export const witnesses = (count: number) => _n("%s witness", "%s witnesses", count);

/** What two nodes of this kind have in common. */
export function inCommon(kind: Kind, count: number): string {
  if (kind === "texts") return _n("%s shared witness", "%s shared witnesses", count);
  return count ? _n("%s shared text", "%s shared texts", count) : __("No shared text");
}

export function brief(node: Node, kind: Kind): string {
  const facts =
    kind === "texts"
      ? [witnesses(node.count), node.period]
      : [counted("texts", node.count), node.date, node.place];
  return isolated(facts.filter(Boolean).join(" · "));
}

export function whyInNoGraph(reason: Textless["reason"]): string {
  return {
    "no-items": __("In no graph: its description lists no contents."),
    "no-texts": __("In no graph: none of its items names a text that counts here."),
    "too-many-texts": __("In no graph: its list of texts is longer than the limit."),
    "left-out": __("In no graph: the editors have left it out."),
  }[reason];
}

export const nameOf = ({ label, name, id }: Finding) => label ?? (name || id);

export function shownOf(finding: Finding): Shown {
  const lists: Shown["lists"] = [
    [__("Manuscripts"), "manuscripts", "manuscripts"],
    [__("Texts"), "texts", "texts"],
  ];
  return inLanguage(finding.shown ?? {}) ?? { kind: "", size: "", facts: {}, lists };
}

export function firstOf(names: string[], most: number, between = ", "): string {
  return [...names.slice(0, most).map(isolated), ...(names.length > most ? ["…"] : [])].join(
    between,
  );
}
