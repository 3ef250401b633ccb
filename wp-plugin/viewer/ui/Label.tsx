/** Names that mix Arabic or Hebrew with Latin letters keep their parts in order. */

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const JOINTS = /(≈ |: | · | \/ |; | [+(]\d+\)?$)/;

const isMixed = (text: string) => RIGHT_TO_LEFT.test(text) && /\p{Script=Latin}/u.test(text);

export function Label({ text = "" }: { text: string | undefined }) {
  if (!isMixed(text)) return <bdi>{text}</bdi>;
  return (
    <bdi dir="ltr">
      {text.split(JOINTS).map((part, place) => (place % 2 ? part : <bdi key={place}>{part}</bdi>))}
    </bdi>
  );
}

/** The same, where no element can stand. */
export function isolated(text: string): string {
  const isolate = (part: string) => (RIGHT_TO_LEFT.test(part) ? `\u2068${part}\u2069` : part);
  return isMixed(text) ? text.split(JOINTS).map(isolate).join("") : isolate(text);
}
