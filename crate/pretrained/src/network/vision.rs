//! The vision tower: a transformer over a photo's square patches.

use super::layers::{FeedForward, LayerNorm, Linear, MultiHeadAttention, Transformer};
use super::parameters::{Form, Id, Layout, Parameters};
use super::{count, embed_each};
use crate::{Attention, Backend, Config, Cpu, Error, Family, Weights};

pub(super) struct Network {
    patch_embedding: Linear,
    positions: Id,
    transformer: Transformer,
    final_norm: LayerNorm,
    pooling: Pooling,
}

/// How the tokens become one embedding.
enum Pooling {
    /// In SigLIP, a learned query attends to all patches.
    Attention { probe: Id, attention: MultiHeadAttention, feed_forward: FeedForward },
    /// In CLIP, a learned token goes before the patches, and its output is projected.
    ClassToken { token: Id, first_norm: LayerNorm, projection: Linear },
}

/// The number of tokens that go before the patches.
fn class_tokens(config: &Config) -> usize {
    usize::from(config.family == Family::Clip)
}

fn tokens(config: &Config) -> usize {
    class_tokens(config) + (config.image_size / config.patch_size).pow(2)
}

impl Network {
    pub fn new(config: &Config, layout: &mut Layout) -> Self {
        let (sizes, width) = (&config.vision, config.vision.width);
        let name = |part: &str| format!("vision_model.{part}");
        let patch_name = name("embeddings.patch_embedding");
        let patch_shape = [width, 3, config.patch_size, config.patch_size];
        let (patch_embedding, pooling) = match config.family {
            Family::Siglip => (
                Linear::new(layout, &patch_name, &patch_shape),
                Pooling::Attention {
                    probe: layout.declare(Form::Exact, &name("head.probe"), &[width]),
                    attention: MultiHeadAttention::stacked(layout, &name("head.attention"), width),
                    feed_forward: FeedForward::new(layout, &name("head"), "layernorm", sizes),
                },
            ),
            Family::Clip => (
                Linear::without_bias(layout, &patch_name, &patch_shape),
                Pooling::ClassToken {
                    token: layout.declare(
                        Form::Exact,
                        &name("embeddings.class_embedding"),
                        &[width],
                    ),
                    // The checkpoints have this spelling.
                    first_norm: LayerNorm::new(layout, &name("pre_layrnorm"), sizes),
                    projection: Linear::without_bias(
                        layout,
                        "visual_projection",
                        &[config.embedding_size(), width],
                    ),
                },
            ),
        };
        let positions = name("embeddings.position_embedding.weight");
        Self {
            patch_embedding,
            positions: layout.declare(Form::Exact, &positions, &[tokens(config), width]),
            transformer: Transformer::new(layout, "vision_model", sizes),
            final_norm: LayerNorm::new(layout, &name("post_layernorm"), sizes),
            pooling,
        }
    }
}

/// Turns photos into embeddings.
pub struct VisionEncoder<B: Backend = Cpu> {
    config: Config,
    network: Network,
    parameters: Parameters<B>,
}

impl<B: Backend> VisionEncoder<B> {
    /// Takes the weights of all the pieces of [`Tower::Vision`](crate::Tower::Vision).
    pub fn new(config: &Config, weights: Weights, backend: B) -> Result<Self, Error> {
        let mut layout = Layout::default();
        let network = Network::new(config, &mut layout);
        let parameters = Parameters::load(&layout, weights, backend)?;
        Ok(Self { config: config.clone(), network, parameters })
    }

    /// Gives a row for each photo, which is not normalised. `pixels` has the shape
    /// [photo, channel, row, column], like the `pixel_values` of `transformers`.
    pub fn forward(&self, pixels: &[f32]) -> Result<B::Matrix, Error> {
        let Self { config, network, parameters: p } = self;
        let photos = count(pixels.len(), 3 * config.image_size.pow(2), "pixel values")?;
        let attention =
            Attention { sequences: photos, heads: config.vision.heads, is_causal: false };

        let patches = p.backend.matrix(patches(config, pixels), 3 * config.patch_size.pow(2));
        let mut offsets = p.values(network.positions).to_vec();
        if let Pooling::ClassToken { token, .. } = network.pooling {
            offsets.iter_mut().zip(p.values(token)).for_each(|(offset, value)| *offset += value);
        }
        let offsets = p.backend.matrix(offsets.repeat(photos), config.vision.width);
        let x = p.backend.add(network.patch_embedding.forward(p, &patches), &offsets);

        Ok(match &network.pooling {
            Pooling::Attention { probe, attention: pool, feed_forward } => {
                let x =
                    network.final_norm.forward(p, &network.transformer.forward(p, x, attention));
                let probes = p.backend.rows(p.row(*probe), &vec![0; photos]);
                feed_forward.forward(p, pool.forward(p, &probes, &x, attention))
            }
            Pooling::ClassToken { first_norm, projection, .. } => {
                let x = network.transformer.forward(p, first_norm.forward(p, &x), attention);
                let firsts: Vec<usize> = (0..photos).map(|photo| photo * tokens(config)).collect();
                projection.forward(p, &network.final_norm.forward(p, &p.backend.rows(&x, &firsts)))
            }
        })
    }
}

impl VisionEncoder {
    /// Gives the rows of [`Self::forward`], laid end to end.
    pub fn embed(&self, pixels: &[f32]) -> Result<Vec<f32>, Error> {
        embed_each(pixels, 3 * self.config.image_size.pow(2), |photo| self.forward(photo))
    }
}

/// Gives each patch a row, which makes the patches' convolution a linear layer. A class token gets
/// a row of zeros, which CLIP's layer leaves at zero because it has no bias.
fn patches(config: &Config, pixels: &[f32]) -> Vec<f32> {
    let (size, side) = (config.image_size, config.patch_size);
    let per_row = size / side;
    let mut rows = Vec::with_capacity(pixels.len());
    for photo in pixels.chunks(3 * size * size) {
        rows.resize(rows.len() + class_tokens(config) * 3 * side * side, 0.0);
        for patch in 0..per_row * per_row {
            let (top, left) = (patch / per_row * side, patch % per_row * side);
            for channel in photo.chunks(size * size) {
                for line in channel.chunks(size).skip(top).take(side) {
                    rows.extend(&line[left..left + side]);
                }
            }
        }
    }
    rows
}
