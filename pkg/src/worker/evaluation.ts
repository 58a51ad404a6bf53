// What a worker for users' embeddings does. It never yields, so only ending the worker cancels a call.
import type * as Bindings from "../generated/evaluate.js";
import type {
  Assignment,
  Kind,
  Outline,
  Placement,
  Question,
  Report,
  Request,
  Settings,
} from "../generated/report.js";
import { type ImageResults, imageResults } from "../embeddings/images.js";
import { messageOf } from "../protocol.js";
import { serve } from "./serve.js";
import type { Answers, Context } from "./slices.js";

export interface SentFile {
  /** The number by which later calls refer to it. */
  id: number;
  name: string;
  size: number;
  content: Blob | Uint8Array;
}

export interface SentArrays {
  width: number;
  images: Float32Array;
  labels: Int32Array;
  keys: string[];
  classes: string[];
  captions: Float32Array | undefined;
  trainImages: Float32Array;
  trainLabels: Int32Array;
  imageGroups: string[];
  classGroups: string[];
  sets: {
    name: string;
    kind: Kind | undefined;
    embeddings: Float32Array;
    classes: Uint32Array;
    texts: string[];
  }[];
}

/** What has been found so far. */
export interface Found {
  report: Report;
  images: ImageResults;
}

export interface TableLabels {
  classes: string[];
  /** Each photo's class as a position in `classes`, or `null` if the table omits it. */
  labels: (number | null)[];
}

/** One image's cosine similarity to each prompt, and to the mean of each class's prompts. */
export type Similarities = Record<"prompts" | "classes", number[]>;

/** Bad input is a result. A call throws only if the module has crashed. */
export type Checked<T> = T | { problem: string };

export interface EvaluateCalls {
  open(file: SentFile): Checked<{ arrays: Outline[] } | { needsLargeReaders: true }>;
  areDataFiles(paths: string[]): boolean[];
  assign(ids: number[], chosen: Record<string, Placement>, answers: object): Assignment;
  labelsOf(id: number, paths: string[], classes: string[]): Checked<TableLabels>;
  similarities(
    image: Float32Array,
    prompts: Float32Array,
    classes: Uint32Array,
  ): Checked<Similarities>;
  read(ids: number[], request: Request): Checked<{ question?: Question }>;
  load(arrays: SentArrays): Checked<object>;
  restart(
    settings: Partial<Settings>,
    target: number | undefined,
    labels: Uint32Array,
  ): Checked<Found>;
  advance(stage: "score" | "varyPrompts" | "probe"): Found;
  saved(): string;
  predictionsCsv(): Checked<{ text: string }>;
  chosenPrompts(): Checked<{ text: string | undefined }>;
}

/** Each read of a blob is a round trip to the browser, so small reads are served from a larger piece. */
const PIECE_BYTES = 1 << 21;
/** The least progress that is worth a message. */
const STEP = 0.005;

const files = new Map<number, SentFile>();
let piece = { id: -1, start: 0, bytes: new Uint8Array() };

/** Some bytes of a file, from `offset` on. */
function bytesFrom(id: number, offset: number): Uint8Array {
  const content = files.get(id)?.content;
  if (!(content instanceof Blob)) return content?.subarray(offset) ?? new Uint8Array();
  if (id !== piece.id || offset < piece.start || offset >= piece.start + piece.bytes.length) {
    const slice = content.slice(offset, offset + PIECE_BYTES);
    piece = {
      id,
      start: offset,
      bytes: new Uint8Array(new FileReaderSync().readAsArrayBuffer(slice)),
    };
  }
  return piece.bytes.subarray(offset - piece.start);
}

function checked<T>(work: () => T): Checked<T> {
  try {
    return work();
  } catch (error) {
    const problem = messageOf(error);
    if (error instanceof WebAssembly.RuntimeError || problem.startsWith("panicked")) throw error;
    return { problem };
  }
}

/** Makes this worker answer with one of the two modules, which have the same bindings. */
export function serveEvaluation(
  bindings: Pick<
    typeof Bindings,
    "Session" | "connect" | "isDataFile" | "needsLargeReaders" | "similarities"
  >,
  start: (module: WebAssembly.Module) => void,
  hasLargeReaders: boolean,
): void {
  let session: Bindings.Session;

  /** Lets the module read the files, and report its progress through `expectedBytes` of them. */
  function connect({ report }: Context, expectedBytes = Infinity): void {
    let [reported, bytesRead] = [0, 0];
    const advance = (share: number): void => {
      if (share >= reported + STEP && share <= 1) report((reported = share));
    };
    bindings.connect({
      report: advance,
      read(id, offset, into) {
        const bytes = bytesFrom(id, offset).subarray(0, into.length);
        into.set(bytes);
        advance((bytesRead += bytes.length) / expectedBytes);
        return bytes.length;
      },
    });
  }

  function found(): Found {
    const report: Report = JSON.parse(session.report());
    return { report, images: imageResults(session, report) };
  }

  const calls: Answers<keyof EvaluateCalls, EvaluateCalls> = {
    open(context, file) {
      files.set(file.id, file);
      connect(context);
      if (!hasLargeReaders && bindings.needsLargeReaders(file.id, file.size)) {
        return { needsLargeReaders: true };
      }
      return checked(() => ({ arrays: JSON.parse(session.open(file.id, file.name, file.size)) }));
    },

    areDataFiles: (_, paths) => paths.map((path) => bindings.isDataFile(path)),

    assign: (_, ids, chosen, answers) =>
      JSON.parse(
        session.assign(
          Uint32Array.from(ids),
          JSON.stringify(Object.entries(chosen)),
          JSON.stringify(answers),
        ),
      ),

    labelsOf(context, id, paths, given) {
      connect(context);
      return checked(() => {
        const [classes, labels] = JSON.parse(session.labelsOf(id, paths, given));
        return { classes, labels };
      });
    },

    similarities: (_, ...arrays) => checked(() => JSON.parse(bindings.similarities(...arrays))),

    read(context, ids, request) {
      // Each file is read once for its numbers and once for its hash.
      connect(context, 2 * ids.reduce((sum, id) => sum + (files.get(id)?.size ?? 0), 0));
      return checked(() => {
        const question = session.read(Uint32Array.from(ids), JSON.stringify(request));
        return question ? { question: JSON.parse(question) } : {};
      });
    },

    load(context, { width, images, labels, keys, classes, captions, sets, ...extras }) {
      connect(context);
      session.addExtras(
        extras.trainImages,
        extras.trainLabels,
        extras.imageGroups,
        extras.classGroups,
      );
      for (const set of sets) {
        session.addPrompts(set.name, set.kind, set.embeddings, set.classes, set.texts);
      }
      return checked(() => {
        session.load(width, images, labels, keys, classes, captions);
        return {};
      });
    },

    restart: (_, settings, target, labels) =>
      checked(() => {
        session.restart(JSON.stringify(settings), target, labels);
        return found();
      }),

    advance(context, stage) {
      connect(context);
      session[stage]();
      return found();
    },

    saved: () => session.saved(),
    predictionsCsv: () => checked(() => ({ text: session.predictionsCsv() })),
    chosenPrompts: () => checked(() => ({ text: session.chosenPrompts() })),
  };

  serve(calls, (module) => {
    start(module);
    session = new bindings.Session();
  });
}
