/** Two manuscripts' contents, or two texts' witnesses, in two columns. */

import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";

import { __, _n } from "../../i18n";
import { align, linesOf, runNumbers, sharedRuns, type Line } from "../../model/alignment";
import type { Holdings } from "../../model/holdings";
import { List, Name, Names, Unlisted } from "./pieces";

interface Props {
  holdings: Holdings;
  ids: [string, string];
  heads: ComponentChildren;
}

const LINES_AT_FIRST = 200;

export function Contents({ holdings, ids, heads }: Props) {
  const [others, setOthers] = useState(false);
  const [most, setMost] = useState(LINES_AT_FIRST);
  const { rows, runs, held, unrecognised } = useMemo(() => {
    const whole = ids.map((id) => linesOf(holdings.items(id)));
    const [first, second] = whole.map((side) => side.filter(({ text }) => text || others));
    const sequences = ids.map((id) => holdings.sequence(id));
    return {
      rows: align(first, second),
      runs: runNumbers(sharedRuns(sequences[0], sequences[1])),
      held: sequences.map((sequence) => new Set(sequence)),
      unrecognised: whole.flat().filter(({ text }) => !text).length,
    };
  }, [holdings, ...ids, others]);

  let lines = 0;
  const shown = rows.filter(({ sides }) => (lines += sides.flat().length) <= most);

  const entry = ({ text, heading, loci, step, wording }: Line, side: number, facing: boolean) => {
    const shared = held[1 - side].has(text);
    const run = runs[side].get(step);
    const remarks = [
      loci.join(", "),
      wording && __("here without an id, as “%s”", `\u2068${wording}\u2069`),
      shared && !facing && __("elsewhere in the other"),
      holdings.unlisted("manuscripts", ids[1 - side]).includes(text) &&
        __("transcribed in the other too, but not in its list of contents"),
    ];
    return (
      <div class={`line${shared ? " common" : ""}${run ? " run" : ""}`}>
        {shared && <span class="unseen">{__("Shared:")} </span>}
        {text ? <Name kind="texts" id={text} /> : <bdi class="other">{heading || "…"}</bdi>}
        <small>
          {run && (
            <b class={run === runs[side].get(step - 1) ? "unseen" : "tag"}>
              {__("Run %s", runName(run))}
            </b>
          )}{" "}
          {remarks.filter(Boolean).join(" · ")}
        </small>
      </div>
    );
  };
  return (
    <>
      <div class="key">
        <span class="line common">{__("Shared text")}</span>
        <span class="line common run">{__("Run: the same texts in the same order")}</span>
        {unrecognised > 0 && (
          <label>
            <input type="checkbox" checked={others} onInput={() => setOthers(!others)} />
            {_n("Show %s other item", "Show %s other items", unrecognised)}
          </label>
        )}
      </div>
      <table class="sides">
        <thead>
          <tr>{heads}</tr>
        </thead>
        <tbody>
          {shown.map(({ sides, matched }, place) => (
            <tr key={place} class={matched ? "matched" : ""}>
              {sides.map((own, side) => (
                <td key={side}>{own.map((line) => entry(line, side, matched))}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {shown.length < rows.length && (
        <button class="link more" onClick={() => setMost(3 * most)}>
          {__("Show more (%s)", lines - shown.flatMap(({ sides }) => sides.flat()).length)}
        </button>
      )}
    </>
  );
}

/** Letters, so that nobody takes them for the numbers of the published list of runs. */
function runName(number: number): string {
  const letter = String.fromCharCode(65 + ((number - 1) % 26));
  return number > 26 ? runName(Math.floor((number - 1) / 26)) + letter : letter;
}

export function Witnesses({ holdings, ids, heads }: Props) {
  const shared = holdings.shared("texts", ...ids).map(({ id }) => id);
  const both = new Set(shared);
  return (
    <table class="sides">
      <thead>
        <tr>{heads}</tr>
      </thead>
      <tbody>
        <tr>
          <td colSpan={2}>
            <List first={30} items={shared}>
              {(id) => (
                <div class={`line common${holdings.adjoin(id, ...ids) ? " run" : ""}`}>
                  <Name kind="manuscripts" id={id} />
                  <small>
                    {holdings.adjoin(id, ...ids)
                      ? __("holds both, one after the other")
                      : __("holds both")}
                  </small>
                </div>
              )}
            </List>
          </td>
        </tr>
        <tr>
          {ids.map((text) => (
            <td key={text}>
              <Names
                kind="manuscripts"
                ids={holdings.witnesses(text).filter((id) => !both.has(id))}
              />
              <Unlisted kind="texts" id={text} />
            </td>
          ))}
        </tr>
      </tbody>
    </table>
  );
}
