//! Tests against `transformers` on the tiny models that `tests/models/make.py` writes.

mod kernels;
mod models;
mod networks;
mod refusals;
#[cfg(feature = "tokenizer")]
mod tokens;
