import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import { __ } from "../i18n";
import { useViewer } from "./context";
import { IconButton } from "./Icon";
import { KeptLink } from "./KeptLink";

/** Says when what is on show is not what the visitor came for, or was looking at. */
export function Notices({ failing }: { failing: boolean }) {
  const { result, renewed, view, go } = useViewer();
  const [dismissed, setDismissed] = useState("");

  const notice = (text: string, dismiss?: () => void, link?: ComponentChildren) => (
    <p class="notice">
      <span>
        {text} {link}
      </span>
      {dismiss && <IconButton name="close" label={__("Dismiss")} onClick={dismiss} />}
    </p>
  );
  const superseded = view.result && view.result !== result.name;
  return (
    <div role="status">
      {superseded &&
        notice(
          __(
            "This address cites result %1$s, which has been superseded. You see the present result, %2$s, in which affinities, families and collections may differ.",
            view.result.slice(0, 64),
            result.name,
          ),
          () => go({}, "replace"),
          <KeptLink />,
        )}
      {renewed &&
        dismissed !== result.name &&
        !superseded &&
        notice(__("The map has been brought up to date: this is result %s.", result.name), () =>
          setDismissed(result.name),
        )}
      {failing &&
        notice(__("The site does not answer, so this map may be out of date. Trying again…"))}
    </div>
  );
}
