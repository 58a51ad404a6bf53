//! A model's `preprocessor_config.json`, and the pixels that it asks for.

use fast_image_resize::{FilterType, ResizeAlg};
use serde::Deserialize;

use crate::photo::Axis;
use crate::{Error, Photo, refuse};

/// No model takes more pixels along a side, and the limit keeps a wrong file from filling the memory.
const MAX_SIDE: u32 = 4096;

const CLIP_MEAN: [f32; 3] = [0.481_454_66, 0.457_827_5, 0.408_210_73];
const CLIP_DEVIATION: [f32; 3] = [0.268_629_54, 0.261_302_6, 0.275_777_1];

/// Resizes, crops and normalises photos as a model's image processor in `transformers` does.
#[derive(Debug, Clone)]
pub struct Preprocessor {
    resize: Size,
    /// The width and height of the result.
    kept: [u32; 2],
    algorithm: ResizeAlg,
    rescale: f32,
    mean: [f32; 3],
    deviation: [f32; 3],
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
enum Size {
    Bare(u32),
    Exact { width: u32, height: u32 },
    Shortest { shortest_edge: u32 },
}

#[derive(Deserialize)]
#[serde(untagged)]
enum PerChannel {
    Same(f32),
    Each([f32; 3]),
}

impl PerChannel {
    fn values(self) -> [f32; 3] {
        match self {
            Self::Same(value) => [value; 3],
            Self::Each(values) => values,
        }
    }
}

/// The file's fields. It leaves out whatever equals its processor's default.
#[derive(Deserialize)]
struct Config {
    /// A `processor_config.json` holds the same fields one level down.
    image_processor: Option<Box<Config>>,
    image_processor_type: Option<String>,
    feature_extractor_type: Option<String>,
    do_resize: Option<bool>,
    size: Option<Size>,
    resample: Option<u8>,
    do_center_crop: Option<bool>,
    crop_size: Option<Size>,
    do_rescale: Option<bool>,
    rescale_factor: Option<f32>,
    do_normalize: Option<bool>,
    image_mean: Option<PerChannel>,
    image_std: Option<PerChannel>,
}

impl Preprocessor {
    /// Reads the text of a `preprocessor_config.json`, or of a `processor_config.json` that holds one.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let mut config: Config = serde_json::from_str(text)
            .or_else(|cause| refuse!("The model's image settings cannot be read ({cause})."))?;
        if let Some(inner) = config.image_processor {
            config = *inner;
        }
        let name =
            config.image_processor_type.or(config.feature_extractor_type).unwrap_or_default();
        let is_clip = match name.trim_end_matches("Fast").trim_end_matches("Pil") {
            "CLIPImageProcessor" | "CLIPFeatureExtractor" => true,
            "SiglipImageProcessor" => false,
            "" => refuse!("The model's image settings do not name their image processor."),
            _ => refuse!("The image processor {name} is not supported. SigLIP's and CLIP's are."),
        };
        let resize = match config.size.unwrap_or(Size::Bare(224)) {
            Size::Bare(side) if is_clip => Size::Shortest { shortest_edge: side },
            size => size,
        };
        let is_cropped = config.do_center_crop.unwrap_or(is_clip);
        if config.do_resize == Some(false) || !is_cropped && matches!(resize, Size::Shortest { .. })
        {
            refuse!(
                "The model's image settings give photos no fixed size, which is not supported."
            );
        }
        let kept = if is_cropped { config.crop_size.unwrap_or(Size::Bare(224)) } else { resize };
        let (kept, least) = (kept.sides(), resize.sides());
        if (0..2).any(|axis| kept[axis] == 0 || kept[axis] > least[axis] || least[axis] > MAX_SIDE)
        {
            refuse!(
                "The model's image settings resize to {least:?} and keep {kept:?}. The kept part must \
                 fit in the resized photo, whose sides are from 1 to {MAX_SIDE} pixels."
            );
        }
        let [mean, deviation] = match config.do_normalize.unwrap_or(true) {
            true => [(config.image_mean, CLIP_MEAN), (config.image_std, CLIP_DEVIATION)].map(
                |(given, of_clip)| {
                    given.map_or(if is_clip { of_clip } else { [0.5; 3] }, PerChannel::values)
                },
            ),
            false => [[0.0; 3], [1.0; 3]],
        };
        if deviation.contains(&0.0) {
            refuse!("The model's image settings have an image_std of 0.");
        }
        let rescale = match config.do_rescale.unwrap_or(true) {
            true => config.rescale_factor.unwrap_or(1.0 / 255.0),
            false => 1.0,
        };
        let algorithm = algorithm_of(config.resample.unwrap_or(3))?;
        Ok(Self { resize, kept, algorithm, rescale, mean, deviation })
    }

    /// The height and width of the result.
    pub fn size(&self) -> [usize; 2] {
        [self.kept[1] as usize, self.kept[0] as usize]
    }

    /// The normalised pixels as [channel, row, column], which `transformers` calls `pixel_values`.
    pub fn pixels(&self, photo: &Photo) -> Vec<f32> {
        let resized = match self.resize {
            Size::Shortest { shortest_edge } => {
                let [width, height] = photo.size().map(u64::from);
                [width, height].map(|side| side * u64::from(shortest_edge) / width.min(height))
            }
            exact => exact.sides().map(u64::from),
        };
        let axes = [0, 1].map(|axis| Axis { resized: resized[axis], kept: self.kept[axis] });
        let image = photo.resized(axes, self.algorithm);
        let channel = |at: usize| {
            let (mean, deviation) = (self.mean[at], self.deviation[at]);
            image.pixels().map(move |rgb| (f32::from(rgb[at]) * self.rescale - mean) / deviation)
        };
        (0..3).flat_map(channel).collect()
    }
}

impl Size {
    /// The least width and height.
    fn sides(self) -> [u32; 2] {
        match self {
            Self::Bare(side) | Self::Shortest { shortest_edge: side } => [side; 2],
            Self::Exact { width, height } => [width, height],
        }
    }
}

/// The filter with this number in Pillow. A convolution widens as it shrinks, which is antialiasing.
fn algorithm_of(resample: u8) -> Result<ResizeAlg, Error> {
    Ok(ResizeAlg::Convolution(match resample {
        0 => return Ok(ResizeAlg::Nearest),
        1 => FilterType::Lanczos3,
        2 => FilterType::Bilinear,
        3 => FilterType::CatmullRom,
        4 => FilterType::Box,
        5 => FilterType::Hamming,
        _ => refuse!("The model's image settings ask for the unknown filter {resample}."),
    }))
}
