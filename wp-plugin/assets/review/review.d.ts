/** What the scripts of the Texts tab share. docs/texts.md has the formats. */
declare namespace Review {
  interface Member {
    id?: string;
    author?: string | null;
    title?: string | null;
    incipit?: string | null;
  }
  interface Decision {
    action: "accept" | "merge" | "split" | "rename";
    members?: Member[];
    groups?: Member[][];
    title?: string | null;
    author?: string | null;
    note?: string;
  }
  interface Name {
    author: string;
    title: string;
  }
  interface Variant extends Name {
    member: Member;
    incipit: string;
    witnesses: number;
    manuscripts: string[];
    doubted: boolean;
  }
  interface Group extends Name {
    text: string;
    witnesses: number;
    variants: Variant[];
  }
  interface Case {
    kind: "join" | "near-miss" | "unlike-titles";
    likelihood: number;
    pairs: number;
    groups: [Group, Group];
  }
  interface Text extends Name {
    id: string;
    inferred: boolean;
    member: Member | null;
    witnesses: number;
    variants: Variant[];
  }
  interface List {
    stamp: string;
    through: number;
    total: number;
    cases: Case[];
    texts: Map<string, Text>;
    manuscripts: Record<string, [label: string, short: string, page: number | null]>;
  }
  interface Step {
    id: string;
    /** The case that it answers, if any. */
    row: string;
    texts: string[];
    decisions: Decision[];
    /** These are absent until it is stored. */
    number?: number;
    by?: string;
    when?: string;
  }
  interface Change {
    take: Step[];
    undo: string[];
  }
  /** A text, with the places of its ticked variants. */
  type Part = [Text, Set<number>];
  type Row = { key: string; words?: string } & ({ case: Case } | { text: Text } | { step: Step });

  interface Steps {
    list: List | null;
    /** Of the worker, and the stamp of its newest list. */
    state: string;
    stamp: string;
    trouble: string;
    /** Whether to fetch also the steps that the list heeds. */
    wantsAll: boolean;
    onChange: () => void;
    all: () => Step[];
    unheeded: () => Step[];
    unsaved: () => number;
    canGoBack: () => boolean;
    change: (change: Partial<Change>) => void;
    back: () => Step[];
    upload: (contents: string) => Promise<{ added: string[]; read: number }>;
    loadList: () => Promise<void>;
    sync: () => Promise<void>;
  }
  interface Choices {
    keyOf: (doubt: Case) => string;
    answer: (doubt: Case, isOne: boolean, unheeded: Step[]) => Step;
    accept: (text: Text) => Step;
    splitOff: (part: Part) => Step;
    merge: (parts: Part[]) => Step;
    rename: (text: Text, name: Name) => Step;
    isWhole: (part: Part) => boolean;
  }
  interface Scene {
    list: List | null;
    /** The step that has settled the row. */
    settled?: Step;
    nameOf: (text: string) => Name;
  }
  interface Cards {
    card: (row: Row, scene: Scene) => HTMLElement;
    renaming: (text: string, name: Name, titles: string[]) => HTMLFormElement;
    outcome: (step: Step) => string;
    notice: (type: string, message: string) => HTMLElement;
  }
}

interface Window {
  affinitasSteps: Review.Steps;
  affinitasChoices: Review.Choices;
  affinitasCards: Review.Cards;
}
