import type { Author } from "../../data/exploration";
import { __ } from "../../i18n";
import { useViewer } from "../context";
import { Label } from "../Label";
import { counted, witnesses } from "../words";
import { Heading, Lights, List, Name, Title } from "./pieces";
import { Origins } from "./Transmission";

export function AuthorDetails({ author, manuscripts }: { author: Author; manuscripts: string[] }) {
  const holdings = useViewer().result.holdings();
  return (
    <>
      <Title kicker={__("Author")}>
        <Label text={author.name} />
      </Title>
      <List class="facts" first={2} items={author.other_names}>
        {(name) => <Label text={name} />}
      </List>
      <Lights
        manuscripts={counted("manuscripts", author.manuscripts)}
        texts={counted("texts", author.texts.length)}
      />
      <div class="section">
        <Heading title={__("Texts")} count={author.texts.length} />
        <List class="shared" first={6} items={author.texts}>
          {(id) => (
            <>
              <Name kind="texts" id={id} />
              {holdings && <small>{witnesses(holdings.witnesses(id).length)}</small>}
            </>
          )}
        </List>
      </div>
      <Origins ids={manuscripts} />
    </>
  );
}
