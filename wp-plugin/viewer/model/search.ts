import type { Node } from "../data/formats";
import type { Network } from "./network";

// Letters that Unicode does not decompose, and the signs of transliteration that nobody types.
const PLAIN: Partial<Record<string, string>> = {
  ß: "ss",
  æ: "a",
  œ: "o",
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  þ: "th",
  ı: "i",
  ǝ: "e",
  ə: "e",
  ς: "σ",
};

/** Words without case, accents or leading zeros: "Muenchen Clm06360" is "München, Clm 6360". */
export function words(text: string): string[] {
  const plain = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}ʾʿʼ'’]/gu, "")
    .replace(/[^ -~]/g, (letter) => PLAIN[letter] ?? letter)
    .replace(/([aou])e/g, "$1");
  return (plain.match(/\p{L}+|\p{N}+/gu) ?? []).map((word) => word.replace(/^0+(?=.)/, ""));
}

/** Every place that a manuscript's own description names. */
export const placesOf = ({ place, other_places = [] }: Node) => [
  ...(place ? [place] : []),
  ...other_places,
];

const spelt = new WeakMap<Network, { id: string; all: string; places: string }[]>();

function spellings(network: Network) {
  let found = spelt.get(network);
  if (!found) {
    found = network.nodes.map((node) => {
      const id = words(node.id).join(" ");
      return {
        id,
        all: ` ${words(node.label).join(" ")} | ${id} `,
        places: words(placesOf(node).join(" ")).join(" "),
      };
    });
    spelt.set(network, found);
  }
  return found;
}

export interface Match {
  network: Network;
  node: Node;
  score: number;
}

/** The nodes that have every word of the query in their names or places. The best come first, then in the networks' order. */
export function search(networks: Network[], query: string): Match[] {
  const wanted = words(query);
  if (!wanted.length) return [];
  const phrase = wanted.join(" ");
  const matches: Match[] = [];
  for (const network of networks) {
    spellings(network).forEach(({ id, all, places }, index) => {
      if (!wanted.every((word) => all.includes(word) || places.includes(word))) return;
      let score = (id === phrase ? 100 : 0) + (all.includes(` ${phrase} `) ? 2 : 0);
      for (const word of wanted) {
        score += Number(all.includes(` ${word}`)) + Number(all.includes(` ${word} `));
      }
      matches.push({ network, node: network.nodes[index], score });
    });
  }
  return matches.sort((a, b) => b.score - a.score);
}
