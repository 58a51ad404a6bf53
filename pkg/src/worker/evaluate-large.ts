// The whole script of a worker for users' embeddings, with the readers of Parquet, Arrow and Excel.
import * as bindings from "../generated/evaluate-large.js";
import { serveEvaluation } from "./evaluation.js";

serveEvaluation(bindings, (module) => bindings.initSync({ module }), true);
