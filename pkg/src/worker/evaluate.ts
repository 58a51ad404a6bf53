// The whole script of a worker for users' embeddings, without the readers of Parquet, Arrow and Excel.
import * as bindings from "../generated/evaluate.js";
import { serveEvaluation } from "./evaluation.js";

serveEvaluation(bindings, (module) => bindings.initSync({ module }), false);
