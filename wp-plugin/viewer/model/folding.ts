import type { Node } from "../data/formats";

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
