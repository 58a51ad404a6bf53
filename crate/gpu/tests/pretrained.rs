//! The pretrained networks on burn's CPU back end, against `transformers` and the CPU kernels.

#[path = "../../pretrained/tests/pretrained/models.rs"]
mod models;

use burn::tensor::Device;
use futures_lite::future::block_on;
use models::{NAMES, assert_matches, config, ids, pixels, weights};
use zeroshot_gpu::pretrained::{DeviceTower, Input};
use zeroshot_pretrained::{Cpu, TextEncoder, Tower, VisionEncoder};

fn on_device(model: &str, tower: Tower) -> DeviceTower {
    DeviceTower::new(&config(model), tower, weights(model, tower), &Device::flex()).unwrap()
}

#[test]
fn both_architectures_pass_the_check_and_match_transformers() {
    for model in NAMES {
        let (config, ids) = (config(model), ids(model));
        let pixels = pixels(&config);
        let vision =
            VisionEncoder::new(&config, weights(model, Tower::Vision), Cpu::new()).unwrap();
        let text = TextEncoder::new(&config, weights(model, Tower::Text), Cpu::new()).unwrap();
        for (tower, name, input, on_cpu) in [
            (Tower::Vision, "image_embeddings", Input::Pixels(&pixels), vision.embed(&pixels)),
            (Tower::Text, "text_embeddings", Input::Tokens(&ids), text.embed(&ids)),
        ] {
            let tower = on_device(model, tower);
            let difference = block_on(tower.check(input, &on_cpu.unwrap())).unwrap();
            assert!(difference < 1e-3, "{model}'s {name} differ by {difference}");
            assert_matches(model, name, &block_on(tower.embed(input)).unwrap());
        }
    }
}

#[test]
fn a_device_that_disagrees_with_the_cpu_fails_the_check() {
    let (tower, pixels) = (on_device("siglip", Tower::Vision), pixels(&config("siglip")));
    let mut others = block_on(tower.embed(Input::Pixels(&pixels))).unwrap();
    others.rotate_left(config("siglip").embedding_size());
    let problem = block_on(tower.check(Input::Pixels(&pixels), &others)).unwrap_err();
    assert!(problem.to_string().contains("failed its check against the CPU"), "{problem}");
}
