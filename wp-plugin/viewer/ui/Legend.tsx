import { __ } from "../i18n";
import { nodeColour } from "../map/theme";
import { sameEntry } from "../model/filter";
import { useViewer } from "./context";
import { Label } from "./Label";

export function Legend() {
  const { network, view, theme, go } = useViewer();
  const { colourings } = network.file;
  const name = network.colouringName(view.colour);
  const rows = Math.min(Math.ceil(colourings[name].legend.length / 3), 4);
  if (!network.nodes.length) return null;
  return (
    <div class="legend">
      <label class="field">
        {__("Colour by")}
        <select
          value={name}
          onInput={(event) => go({ colour: event.currentTarget.value, only: "" })}
        >
          {Object.entries(colourings).map(([key, { title }]) => (
            <option key={key} value={key}>
              {title}
            </option>
          ))}
        </select>
      </label>
      <ul aria-label={__("Legend")} style={{ "--rows": String(rows) }}>
        {colourings[name].legend.map(({ label, colour }) => (
          <li key={label}>
            <button
              title={__("Show only: %s", label)}
              aria-pressed={sameEntry(label, view.only)}
              onClick={() => go({ colour: name, only: sameEntry(label, view.only) ? "" : label })}
            >
              <i class="dot" style={{ background: nodeColour(colour, theme) }} />
              <Label text={label} />
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
