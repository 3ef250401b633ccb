import { useEffect, useState } from "preact/hooks";

import { resultAddress, viewQuery } from "../data/addresses";
import { __ } from "../i18n";
import { useViewer } from "./context";

/** Leads to the earlier result that the address cites, if the editors have kept it. */
export function KeptLink() {
  const { config, view, network } = useViewer();
  const [kept, setKept] = useState("");
  const { home } = config;
  useEffect(() => {
    if (!home) return;
    fetch(resultAddress(home, view.result, { "affinitas-file": "current" }))
      .then((response) => response.json() as Promise<{ publication: string | null }>)
      .then(({ publication }) => setKept(publication ? view.result : ""))
      .catch(() => setKept(""));
  }, [home, view.result]);
  if (!home || kept !== view.result) return null;
  const address = resultAddress(home, kept, viewQuery(view, network.file.graph));
  return <a href={address}>{__("Open the cited result")}</a>;
}
