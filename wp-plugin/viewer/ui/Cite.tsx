import { useRef, useState } from "preact/hooks";

import { __, fileSize, moment } from "../i18n";
import { useViewer } from "./context";

export function Cite() {
  const { result, network, citable } = useViewer();
  const { citation, time, files } = result.manifest;
  const line = `${citation} ${citable()}`;
  const field = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState("");
  const copy = () => {
    field.current?.select();
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- its successor needs HTTPS
    if (document.execCommand("copy")) setCopied(line);
  };
  const offers: [string, string[]][] = [
    [__("This graph"), ["gexf", "svg", "csv"].map((type) => `${network.file.graph}.${type}`)],
    [__("Contents, item by item"), ["contents.csv"]],
    [__("Manuscripts"), ["manuscripts.csv"]],
    [__("Texts"), ["texts.csv"]],
    [__("Families"), ["families.csv"]],
    [__("Collections"), ["collections.csv"]],
    [__("Runs"), ["runs.csv"]],
    [__("The whole result, with its settings"), ["affinitas.zip"]],
  ];
  return (
    <div class="drawer cite" role="group" aria-label={__("Cite and download")}>
      <div>
        <label class="field">
          {__("Cite this view")}
          <textarea ref={field} readOnly rows={3} value={line} />
        </label>
        <p>
          <button class="button" onClick={copy}>
            <span aria-live="polite">{copied === line ? __("Copied") : __("Copy")}</span>
          </button>
          {time && <small>{__("Computed on %s", moment(time))}</small>}
        </p>
      </div>
      <ul>
        {offers
          .filter(([, names]) => result.has(names[0]))
          .map(([title, names]) => (
            <li key={title}>
              <span>{title}</span>
              {names.map((name) => (
                <a key={name} class="button" href={result.reader.address(name)} download={name}>
                  <span class="unseen">{title} </span>
                  {name.slice(name.lastIndexOf(".") + 1).toUpperCase()}{" "}
                  <small>{fileSize(files[name] ?? 0)}</small>
                </a>
              ))}
            </li>
          ))}
      </ul>
    </div>
  );
}
