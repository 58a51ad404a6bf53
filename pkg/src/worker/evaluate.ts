// The whole script of a worker for users' embeddings. It never yields: a cancel ends the worker.
import { Evaluation, connect, initSync, outlines } from "../generated/evaluate.js";
import type { Outline, Report, Request } from "../generated/report.js";
import { serve } from "./serve.js";
import type { Answers, Context } from "./slices.js";

export interface Sent {
  name: string;
  size: number;
  content: Blob | Uint8Array;
}

export interface EvaluateCalls {
  outline(file: Sent): Outline[];
  read(files: Sent[], request: Request): Report;
  advance(stage: "score" | "varyPrompts" | "probe"): Report;
  saved(): string;
}

/** Each read of a blob is a round trip to the browser, so small ones are served from a piece. */
const PIECE_BYTES = 1 << 21;
/** The least progress that is worth a message. */
const STEP = 0.005;

let evaluation: Evaluation;

/** Lets the module read `files`, and tell of its progress. */
function attend({ report }: Context, files: Sent[]): void {
  let piece = { file: -1, start: 0, bytes: new Uint8Array() };
  let [told, taken] = [0, 0];
  // Each file is read once for its numbers and once for its hash.
  const total = 2 * files.reduce((sum, { size }) => sum + size, 0);
  const tell = (share: number): void => {
    if (share >= told + STEP && share <= 1) report((told = share));
  };
  const from = (file: number, offset: number): Uint8Array => {
    const content = files[file]?.content;
    if (!(content instanceof Blob)) return content?.subarray(offset) ?? new Uint8Array();
    if (file !== piece.file || offset < piece.start || offset >= piece.start + piece.bytes.length) {
      const bytes = new FileReaderSync().readAsArrayBuffer(
        content.slice(offset, offset + PIECE_BYTES),
      );
      piece = { file, start: offset, bytes: new Uint8Array(bytes) };
    }
    return piece.bytes.subarray(offset - piece.start);
  };
  connect({
    report: tell,
    read(file, offset, into) {
      const bytes = from(file, offset).subarray(0, into.length);
      into.set(bytes);
      tell((taken += bytes.length) / total);
      return bytes.length;
    },
  });
}

const calls: Answers<keyof EvaluateCalls, EvaluateCalls> = {
  outline(context, file) {
    attend(context, [file]);
    return JSON.parse(outlines(0, file.name, file.size));
  },

  read(context, files, request) {
    attend(context, files);
    const [names, sizes] = [files.map(({ name }) => name), files.map(({ size }) => size)];
    evaluation = new Evaluation(names, Float64Array.from(sizes), JSON.stringify(request));
    return JSON.parse(evaluation.report());
  },

  advance(context, stage) {
    attend(context, []);
    evaluation[stage]();
    return JSON.parse(evaluation.report());
  },

  saved: () => evaluation.saved(),
};

serve(calls, (module) => initSync({ module }));
