/** Where a site's plugin answers for a result by its name, whether that is the present one or was kept. */

import { addressOf, type View } from "../model/view";

export function resultAddress(home: string, name: string, query: Record<string, string>): string {
  const url = new URL(home);
  for (const [key, value] of Object.entries({ "affinitas-result": name, ...query })) {
    url.searchParams.set(key, value);
  }
  return url.href.replaceAll("%2C", ",");
}

/** The parameters of a view, as a page's first viewer takes them. */
export function viewQuery(view: View, graph: string): Record<string, string> {
  const address = addressOf({ ...view, graph, result: "" }, "about:blank", "af-");
  return Object.fromEntries(new URL(address).searchParams);
}
