/** The link to a text's page. Such pages are no part of a result, so the site is asked which there are. */

import { useEffect, useState } from "preact/hooks";

import { __ } from "../../i18n";
import { useViewer } from "../context";

const answers = new Map<string, Promise<Set<string>>>();

async function ask(address: string): Promise<Set<string>> {
  // No cache keeps a POST.
  const response = await fetch(address, { method: "POST" });
  return new Set(((await response.json()) as { texts: string[] }).texts);
}

export function TextPage({ id }: { id: string }) {
  const { home, textPages } = useViewer().config;
  const [texts, setTexts] = useState<Set<string>>();
  useEffect(() => {
    if (!textPages) return;
    const answer = answers.get(textPages) ?? ask(textPages);
    answers.set(textPages, answer);
    answer.then(setTexts, () => answers.delete(textPages));
  }, [textPages, id]);
  if (!home || !texts?.has(id)) return null;
  const address = new URL(home);
  address.searchParams.set("affinitas-text", id);
  return <a href={address.href}>{__("Open its page")}</a>;
}
