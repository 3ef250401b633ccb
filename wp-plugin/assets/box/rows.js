// Between what people type and the rows of `msitem-corresp`. See item_in() in meta.php for a row.
(() => {
  const SEPARATOR = /[\s,;]/;
  /** "BK 44" is one, and so is an address with a comma in it. */
  const TOKEN = /https?:\/\/\S*[^\s,;]|\p{L}+\.? \d[^\s,;]*|[^\s,;]+/gu;
  /** A word has letters, and none of the marks of an id. */
  const isWord = (/** @type {string} */ token) => /\p{L}/u.test(token) && !/\d|[_#/.]\p{L}|^[a-z]$/iu.test(token);

  /** @type {Rows["read"]} */
  function read(row, isKnown) {
    const item = itemIn(row);
    if (item) return { ids: item.id ? [item.id] : [], author: item.author ?? "", title: item.title ?? "" };
    // Only a profile with the series BK reads a plain "BK 44" as one id, and the graphs show whether it did.
    const ids = (row.match(/\p{L}+\.? \d[^\s,;]*|[^\s,;]+/gu) ?? []).flatMap((id) =>
      isKnown(id) && !isKnown(id.split(" ")[0]) ? id : id.split(" "),
    );
    return { ids, author: "", title: "" };
  }

  /**
   * @param {string} row
   * @returns {Record<string, string> | undefined}
   */
  function itemIn(row) {
    try {
      const item = row.startsWith("{") ? JSON.parse(row) : {};
      const values = Object.values(item);
      return values.length && values.every((value) => typeof value === "string") ? item : undefined;
    } catch {
      return undefined;
    }
  }

  /** @type {Rows["write"]} */
  function write({ id = "", author = "", title = "" }) {
    const parts = Object.entries({ id, author, title }).map(([key, value]) => [key, value.trim()]);
    const item = Object.fromEntries(parts.filter(([, value]) => value));
    if (item.author || item.title || SEPARATOR.test(item.id ?? "")) return [JSON.stringify(item)];
    return item.id ? [item.id] : [];
  }

  /** @type {Rows["fromLine"]} */
  function fromLine(typed, isKnown) {
    const line = typed.trim();
    const [, quoted] = /^["“„]([^"“”]*)["”“]$/.exec(line) ?? [];
    if (itemIn(line)) return [line];
    if (quoted !== undefined) return write({ id: quoted });
    const tokens = line.match(TOKEN) ?? [];
    const isList = tokens.every((token) => isKnown(token) || !isWord(token));
    // A spreadsheet parts its cells by tabs.
    const cells = typed.split(line.includes("|") || isList ? "|" : "\t");
    if (cells.length > 1) return write({ author: cells[0], title: cells.slice(1).join(" ") });
    if (isList || tokens.length === 1) return tokens.flatMap((id) => write({ id }));
    return write(isKnown(line) ? { id: line } : { title: line });
  }

  /** @type {Rows["toLine"]} */
  function toLine(row) {
    const item = itemIn(row);
    if (!item || (item.id && (item.author || item.title))) return row;
    const line = item.id ? `"${item.id}"` : `${item.author ?? ""} | ${item.title ?? ""}`.trim();
    return fromLine(line, () => false)[0] === row ? line : row;
  }

  window.affinitasRows = { read, write, fromLine, toLine };
})();
