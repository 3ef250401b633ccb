/** What the admin scripts offer each other. */
interface Known {
  id: string;
  title: string;
  author: string;
  /** The catalogue has no id for it. */
  inferred: boolean;
  name: string;
  key: string;
  /** Folded when a search first needs them. */
  words?: string;
}

interface Window {
  affinitasCompletion: {
    fold: (text: string) => string;
    load: (url: string) => Promise<Known[]>;
    complete: (input: HTMLInputElement, known: () => Promise<Known[]>, choose: (match: Known) => void) => void;
  };
}
