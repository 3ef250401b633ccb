/** Starts a viewer on each element that the plugin or index.html has put on the page. */

import { render } from "preact";

import { InlineSource, LiveSource, type Source } from "./data/source";
import { App } from "./ui/App";
import type { Config } from "./ui/context";

/** styles/, put here by build.js. */
declare const STYLE: string;

function start(): void {
  const hosts = document.querySelectorAll<HTMLElement>(".affinitas-viewer[data-config]");
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLE);
  const sources = new Map<string | undefined, Source>();
  hosts.forEach((host, place) => {
    if (host.shadowRoot) return;
    const config = JSON.parse(host.dataset.config ?? "") as Config;
    const { base, current } = config;
    const source =
      sources.get(base) ?? (base && current ? new LiveSource(base, current) : new InlineSource());
    sources.set(base, source);
    // The theme's type and colours come through a shadow root; its rules for buttons do not.
    const root = host.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    render(<App host={host} config={config} source={source} number={place + 1} />, root);
  });
}

if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
else start();
