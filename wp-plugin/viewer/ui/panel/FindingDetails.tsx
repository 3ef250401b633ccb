import { Fragment } from "preact";

import type { Finding, Kind } from "../../data/formats";
import { __ } from "../../i18n";
import { towards, useViewer } from "../context";
import { counted, nameOf, shownOf, witnesses } from "../words";
import { Heading, Name, Names, Title } from "./pieces";

/** A collection or a family. */
export function FindingDetails({ finding }: { finding: Finding }) {
  const viewer = useViewer();
  const { result, network, go } = viewer;
  const { manuscripts, texts, medoid, picture } = finding;
  const shown = shownOf(finding);
  const lighter = (kind: Kind, label: string) => (
    <button
      class="button"
      aria-pressed={network.file.kind === kind}
      onClick={() => go(towards(viewer, kind))}
    >
      {label}
    </button>
  );
  return (
    <>
      <Title kicker={shown.kind}>
        <bdi>{nameOf(finding)}</bdi>
      </Title>
      <p class="lights" role="group" aria-label={__("Light up")}>
        <span aria-hidden="true">{__("Light up")}</span>
        {lighter(
          "manuscripts",
          finding.core ? witnesses(manuscripts.length) : counted("manuscripts", manuscripts.length),
        )}
        {texts.length > 0 && lighter("texts", counted("texts", texts.length))}
      </p>
      <dl>
        {medoid && (
          <>
            <dt>{__("Most typical")}</dt>
            <dd>
              <Name kind="manuscripts" id={medoid} />
            </dd>
          </>
        )}
        {Object.entries(shown.facts).map(([term, fact]) => (
          <Fragment key={term}>
            <dt>{term}</dt>
            <dd>{fact}</dd>
          </Fragment>
        ))}
      </dl>
      {picture && (
        <p>
          <a href={result.reader.address(picture)} target="_blank" rel="noopener">
            {__("See the contents aligned (SVG, new tab)")}
          </a>
        </p>
      )}
      {shown.lists.map(([title, kind, key]) => {
        const ids = finding[key] ?? [];
        return (
          ids.length > 0 && (
            <div key={title} class="section">
              <Heading title={title} count={ids.length} />
              <Names kind={kind} ids={ids} />
            </div>
          )
        );
      })}
    </>
  );
}
