// The records that src/report/page/ writes, and what the page makes of them. Scores are in millionths, and
// places in a text are in bytes of UTF-8.

export interface Report {
  version: string;
  title?: string;
  command?: string;
  anonymised?: boolean;
  marks?: Mark[];
  assignments?: AssignmentRecord[];
  tree?: TreeRecord;
}

export type Notice = [path: string, reason: string];

export interface AssignmentRecord {
  name?: string;
  question: "copied" | "same";
  method: string;
  /** Absent if the method decides by more than its score. */
  threshold?: number;
  flagged: number;
  warning?: string;
  readings: Notice[];
  submissions: SubmissionRecord[];
  /** A score or share is -1 if there is none. */
  pairs: [
    a: number,
    b: number,
    score: number,
    flagged: number,
    shareA: number,
    shareB: number,
    verdict: string,
  ][];
  groups: number[][];
  bins: [plain: number[], flagged: number[]];
  starter: Hash[];
  skipped: Notice[];
  notices: Notice[];
}

export interface SubmissionRecord {
  path: string;
  /** What its files' paths start with, where a platform names it after its student. */
  prefix?: string;
  name: string;
  person: string;
  id: string;
  digest: string;
  files: number;
  student?: string;
  fullName?: string;
  label?: string;
  time?: string;
  reference?: boolean;
  unjudged?: string;
  closest?: number;
  /** It is nearly all code that most of the class has. */
  common?: boolean;
  /** A post's link, author and licence. */
  credit?: string;
}

export interface Hash {
  sha256: string;
  /** It is of the decoded text, not of the bytes that were handed in. */
  ofText?: boolean;
}

export interface SourceRecord {
  text: string;
  /** Runs such as "6k1_": a length, then keyword, number, string, comment or plain. */
  styles: string;
  /** The start and the end of each run of starter code. */
  starter?: number[];
  firstLine?: number;
  /** Of a notebook: the line on which each code cell starts, and its number. */
  cells?: [line: number, number: number][];
}

export interface FileRecord extends SourceRecord, Hash {
  location: string;
}

/** A file, or -1 for none, then a start and an end. */
type Bytes = [number, number, number];

export interface EvidenceRecord {
  unscored?: string;
  matches?: [...Bytes, ...Bytes, tokens: number, others: number, kind?: string][];
  reasons?: ([sentence: string] | [sentence: string, ...Bytes, ...Bytes])[];
  renamings?: [a: string, b: string, uses: number][];
  files?: [a: number, b: number, percent: number][];
}

export interface TreeRecord {
  /** If given, only the classes that a change since this commit touches are listed. */
  since?: string;
  /** How many classes a baseline accepts. They are not listed. */
  accepted: number;
  files: [path: string, lines: number, duplicated: number, isTest: number, credit?: string][];
  classes: [
    kind: number,
    isFunction: number,
    saved: number,
    inTests: number,
    copies: CopyRecord[],
    alert?: string,
  ][];
  skipped: Notice[];
  notices: Notice[];
}

export type CopyRecord = [
  file: number,
  first: number,
  last: number,
  kind: number,
  news: string,
  name?: string,
];

export interface ExcerptRecord extends SourceRecord {
  start: number;
  end: number;
}

// Files of marks: docs/formats.md describes them.

export interface MarkSide {
  name: string;
  person: string;
  id: string;
  digest: string;
  copies: number;
  namesakes: number;
}

export interface Mark {
  verdict: string;
  note: string;
  time: string;
  a: MarkSide;
  b: MarkSide;
  class: string[];
}

// The page's own.

export interface Submission extends SubmissionRecord {
  index: number;
  /** What the page calls it. */
  title: string;
  pairs: Pair[];
  group?: Group;
}

export interface Pair {
  assignment: Assignment;
  index: number;
  sides: [Submission, Submission];
  shares: [number, number];
  score: number;
  flagged: boolean;
  verdict: string;
  group?: Group;
  mark?: Mark;
  /** The sides whose files are no longer those that were marked. */
  changed?: Submission[];
}

export interface Group {
  number: number;
  members: Submission[];
  /** The flagged ones, best first. */
  pairs: Pair[];
}

export interface Assignment {
  index: number;
  name: string;
  record: AssignmentRecord;
  /** The question is "was it copied?". */
  copied: boolean;
  submissions: Submission[];
  pairs: Pair[];
  groups: Group[];
  /** Those of the students' own judged work, ascending. */
  judgedIds: string[];
  byId: Map<string, Submission[]>;
  byPerson: Map<string, Submission[]>;
  byDigest: Map<string, Submission[]>;
}

/** What an address shows. */
export interface View {
  title: string;
  content: HTMLElement;
  keys?: Record<string, () => void>;
  /** Called once the content is in the document. */
  shown?: () => void;
  /** What to print in place of the content. */
  printed?: () => HTMLElement;
}

export type Child = Node | string | number | false | undefined | null | Child[];

export interface Column<Row> {
  title: string;
  cell: (row: Row) => Child;
  /** What it sorts by. */
  value: (row: Row) => string | number;
  /** It sorts downwards at first. */
  numeric?: boolean;
}

export interface Folder {
  index: number;
  name: string;
  parent?: Folder;
  /** None for a file. */
  children: Map<string, Folder>;
  lines: number;
  duplicated: number;
  /** The places of the files in it. */
  files: number[];
}

export interface CloneClass {
  index: number;
  kind: string;
  unit: string;
  saved: number;
  inTests: boolean;
  /** Says that it is new, or that not every copy was changed. */
  alert?: string;
  copies: CopyRecord[];
}

export interface Tree {
  record: TreeRecord;
  root: Folder;
  folders: Folder[];
  /** Each file's path below the root. */
  paths: string[];
  classes: CloneClass[];
}
