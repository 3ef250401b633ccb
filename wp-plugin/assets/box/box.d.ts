/** What the scripts of the meta box offer each other. */
interface Rows {
  read: (row: string, isKnown: (id: string) => boolean) => { ids: string[]; author: string; title: string };
  /** One row, or none if there is nothing to store. */
  write: (item: { id?: string; author?: string; title?: string }) => string[];
  /** Several ids, or one text's title. */
  fromLine: (typed: string, isKnown: (id: string) => boolean) => string[];
  toLine: (row: string) => string;
}

interface Window {
  affinitasRows: Rows;
  affinitasOrdering: (list: HTMLElement, moved: (row: HTMLElement) => void) => void;
  /** Absent where a TEI file is the source. */
  affinitasTexts?: {
    /** Moves what is typed but not entered into the list. */
    enter: () => void;
    replace: (rows: string) => void;
  };
}
