import { useRef, useState } from "preact/hooks";

import { resultAddress, viewQuery } from "../data/addresses";
import { __, fileSize, inLanguage, moment } from "../i18n";
import { useViewer } from "./context";

interface Citable {
  cite?: Record<string, { line: string; bibtex: string; ris: string }>;
}

const ARCHIVE = "affinitas.zip";

export function Cite() {
  const { config, result, network, view, citable } = useViewer();
  const { citation, time, files } = result.manifest;
  const cite = inLanguage((result.manifest as Citable).cite ?? {});
  const [cited, id] = [cite?.line ?? citation, config.kept ?? result.name];
  // A site's line ends in the result's own address, which outlasts this page's.
  const line = cited.endsWith(`?affinitas-result=${id}`)
    ? `${cited}&${new URLSearchParams(viewQuery(view, network.file.graph))}`
    : `${cited} ${citable()}`;
  const saved = (file: string) => `affinitas-${id}${file === ARCHIVE ? ".zip" : `-${file}`}`;
  // The plugin names the file, and refuses to give a newer result's in its place.
  const download = (file: string) => {
    const query = { "affinitas-file": file, "affinitas-present": "1" };
    if (config.kept) return { href: result.reader.address(file) };
    if (config.home) return { href: resultAddress(config.home, id, query) };
    return { href: result.reader.address(file), download: saved(file) };
  };
  const forms = [
    ["BibTeX", "citation.bib", cite?.bibtex],
    ["RIS", "citation.ris", cite?.ris],
  ] as const;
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
    [__("The whole result, with its settings"), [ARCHIVE]],
  ];
  return (
    <div class="drawer cite" role="group" aria-label={__("Cite and download")}>
      <div>
        <label class="field">
          {__("Cite this view")}
          <textarea ref={field} readOnly rows={5} value={line} />
        </label>
        <p>
          <button class="button" onClick={copy}>
            <span aria-live="polite">{copied === line ? __("Copied") : __("Copy")}</span>
          </button>
          {forms.map(([form, file, text = ""]) => {
            const address = `data:application/octet-stream,${encodeURIComponent(text)}`;
            return (
              text && (
                <a key={form} class="button" href={address} download={saved(file)}>
                  {form}
                </a>
              )
            );
          })}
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
                <a key={name} class="button" {...download(name)}>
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
