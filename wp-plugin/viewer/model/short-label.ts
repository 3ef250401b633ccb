import type { Kind } from "../data/formats";

const LONGEST = 32;
const LONGEST_TOWN = 16;

/** The beginning, cut between words unless that would leave too little. */
function head(text: string, most: number): string {
  const letters = Array.from(text);
  if (letters.length <= most) return text;
  const cut = letters.slice(0, most).join("");
  const words = cut.replace(/[\s,;:(]+\S*$/, "");
  return `${words.length > most / 3 ? words : cut}…`;
}

function tail(text: string, most: number): string {
  const letters = Array.from(text);
  if (letters.length <= most) return text;
  const cut = letters.slice(-most).join("");
  return `…${cut.replace(/^\S*\s+/, "")}`;
}

/** A text keeps its beginning. A shelfmark keeps its town and its number: "Paris, Lat. 4760". */
export function shortLabel(label: string, kind: Kind): string {
  if (kind === "texts" || label.length <= LONGEST - 8) return head(label, LONGEST);
  const [piece, ...others] = label.split(" + ");
  const [town, ...rest] = piece.split(", ");
  const more = others.length ? " +…" : "";
  const number = rest.slice(1).find((part) => /\d/.test(part)) ?? rest.at(-1);
  if (number === undefined) {
    return piece.length <= LONGEST ? piece + more : `${head(piece, 14)}${tail(piece, 16).slice(1)}`;
  }
  if (rest.length === 1 && piece.length > LONGEST && /\p{L}{2}/u.test(number)) {
    return tail(number, LONGEST) + more;
  }
  const start = head(town, LONGEST_TOWN);
  return `${start}, ${tail(number, LONGEST - start.length)}${more}`;
}

/** A shelfmark without its town, "Lat. 4760", if that is more than a bare figure. */
export function numberOf(label: string): string[] {
  const [, ...numbers] = shortLabel(label, "manuscripts").split(", ");
  return numbers.slice(-1).filter((number) => /\d/.test(number) && /\p{L}/u.test(number));
}
