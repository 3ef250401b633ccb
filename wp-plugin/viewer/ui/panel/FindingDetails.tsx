import { Fragment } from "preact";

import type { Finding } from "../../data/formats";
import { __, spoken } from "../../i18n";
import { useViewer } from "../context";
import { isolated, Label } from "../Label";
import { counted, nameOf, shownOf, witnesses } from "../words";
import { Heading, Lights, Name, Names, Title } from "./pieces";
import { SelectButton } from "./Selection";
import { Origins } from "./Transmission";

/** A collection or a family. */
export function FindingDetails({ finding }: { finding: Finding }) {
  const { result, network } = useViewer();
  const { manuscripts, texts, medoid, picture } = finding;
  const shown = shownOf(finding);
  return (
    <>
      <Title kicker={shown.kind}>
        <Label text={nameOf(finding)} />
      </Title>
      <Lights
        manuscripts={
          finding.core ? witnesses(manuscripts.length) : counted("manuscripts", manuscripts.length)
        }
        texts={texts.length ? counted("texts", texts.length) : ""}
      />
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
            <dd>{isolated(fact)}</dd>
          </Fragment>
        ))}
      </dl>
      {picture && (
        <p>
          <a href={`${result.reader.address(picture)}#${spoken}`} target="_blank" rel="noopener">
            {__("See the contents aligned (SVG, new tab)")}
          </a>
        </p>
      )}
      <SelectButton kind={network.file.kind} ids={finding[network.file.kind]} />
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
      <Origins ids={manuscripts} />
    </>
  );
}
