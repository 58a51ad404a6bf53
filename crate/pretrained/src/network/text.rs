//! The text tower: a transformer over a text's tokens, which is read at one position.

use super::layers::{LayerNorm, Linear, Transformer};
use super::parameters::{Form, Id, Layout, Parameters};
use super::{count, embed_each};
use crate::{Attention, Backend, Config, Cpu, Error, Family, Weights};

pub(super) struct Network {
    tokens: Id,
    positions: Id,
    transformer: Transformer,
    final_norm: LayerNorm,
    projection: Linear,
}

impl Network {
    pub fn new(config: &Config, layout: &mut Layout) -> Self {
        let (sizes, width) = (&config.text, config.text.width);
        let table = |part: &str| format!("text_model.embeddings.{part}_embedding.weight");
        let shape = [config.embedding_size(), width];
        // No layer reads the numbers that turn cosines into scores, but they come with this tower.
        layout.declare(Form::Exact, "logit_scale", &[1]);
        let projection = match config.family {
            Family::Siglip => {
                layout.declare(Form::Exact, "logit_bias", &[1]);
                Linear::new(layout, "text_model.head", &shape)
            }
            Family::Clip => Linear::without_bias(layout, "text_projection", &shape),
        };
        Self {
            tokens: layout.declare(Form::Table, &table("token"), &[config.vocabulary_size, width]),
            positions: layout.declare(
                Form::Exact,
                &table("position"),
                &[config.text_length, width],
            ),
            transformer: Transformer::new(layout, "text_model", sizes),
            final_norm: LayerNorm::new(layout, "text_model.final_layer_norm", sizes),
            projection,
        }
    }
}

/// Turns tokenised texts into embeddings.
pub struct TextEncoder<B: Backend = Cpu> {
    config: Config,
    network: Network,
    parameters: Parameters<B>,
}

impl<B: Backend> TextEncoder<B> {
    /// Takes the weights of all the pieces of [`Tower::Text`](crate::Tower::Text).
    pub fn new(config: &Config, weights: Weights, backend: B) -> Result<Self, Error> {
        let mut layout = Layout::default();
        let network = Network::new(config, &mut layout);
        let parameters = Parameters::load(&layout, weights, backend)?;
        Ok(Self { config: config.clone(), network, parameters })
    }

    /// Gives a row for each text, which is not normalised. Each text has exactly
    /// [`Config::text_length`] tokens in `ids`, because SigLIP's embeddings depend on the padding.
    pub fn forward(&self, ids: &[u32]) -> Result<B::Matrix, Error> {
        let Self { config, network, parameters: p } = self;
        let sequences = count(ids.len(), config.text_length, "tokens")?;
        if let Some(id) = ids.iter().find(|&&id| id as usize >= config.vocabulary_size) {
            return Err(Error(format!("its text tower has no token {id}")));
        }
        let texts = ids.chunks(config.text_length);
        let mut ends: Vec<usize> =
            texts.clone().map(|text| pooled_position(config, text)).collect();
        // Under causal attention, the padding after the last end token has no effect.
        let length = ends.iter().fold(0, |length, end| length.max(end + 1));

        let mut rows = Vec::with_capacity(sequences * length * config.text.width);
        for text in texts {
            let positions = p.values(network.positions).chunks(config.text.width);
            for (&id, position) in text[..length].iter().zip(positions) {
                let token = p.table(network.tokens).row(id as usize);
                rows.extend(token.zip(position).map(|(token, position)| token + position));
            }
        }
        let is_causal = config.family == Family::Clip;
        let attention = Attention { sequences, heads: config.text.heads, is_causal };
        let x =
            network.transformer.forward(p, p.backend.matrix(rows, config.text.width), attention);

        ends.iter_mut().enumerate().for_each(|(text, end)| *end += text * length);
        Ok(network
            .projection
            .forward(p, &network.final_norm.forward(p, &p.backend.rows(&x, &ends))))
    }
}

impl TextEncoder {
    /// Gives the rows of [`Self::forward`], laid end to end.
    pub fn embed(&self, ids: &[u32]) -> Result<Vec<f32>, Error> {
        embed_each(ids, self.config.text_length, |text| self.forward(text))
    }
}

/// SigLIP reads the last position, even if it is padding. CLIP reads the first end token.
fn pooled_position(config: &Config, text: &[u32]) -> usize {
    match config.family {
        Family::Siglip => text.len() - 1,
        Family::Clip => {
            let end = config.end_token.or(text.iter().copied().max());
            text.iter().position(|&id| Some(id) == end).unwrap_or(0)
        }
    }
}
