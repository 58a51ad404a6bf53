//! Times both engines' training, on small jobs and large.
//!
//!     cargo run --release -p zeroshot-gpu --features webgpu --example engines [LINK…]
//!
//! Without the feature, burn's CPU back end stands in for the GPU.

use std::error::Error;
use std::mem::discriminant;
use std::time::Instant;
use std::{env, thread};

use burn::tensor::Device;
use futures_lite::future::block_on;
use zeroshot_core::Problem;
use zeroshot_core::experiment::Sweep;
use zeroshot_core::settings::{ENGINE_JOBS, Link};
use zeroshot_core::train::{Fit, Trainer};
use zeroshot_gpu::{Ensemble, capacity, check};

/// The least that WebGPU guarantees.
const BUFFER_BYTES: u64 = 128 << 20;

fn main() -> Result<(), Box<dyn Error>> {
    let links: Vec<String> = env::args().skip(1).collect();
    let jobs: Vec<(&str, &str)> = match links.is_empty() {
        true => ENGINE_JOBS.into(),
        false => links.iter().map(|link| (link.as_str(), link.as_str())).collect(),
    };
    let (device, name) = open()?;
    let threads = thread::available_parallelism()?.get();
    println!("| Job | CPU, {threads} threads | {name} |\n|---|---|---|");
    for (name, link) in jobs {
        let sweep = Sweep::new(&Link::parse(link)?.experiment)?;
        let fits: Vec<Fit> = sweep.tasks.iter().filter_map(|task| sweep.fit(task)).collect();
        println!("| {name} | {:.3} s | {:.3} s |", on_cpu(&fits, threads), on(&device, fits)?);
    }
    Ok(())
}

#[cfg(feature = "webgpu")]
fn open() -> Result<(Device, String), Box<dyn Error>> {
    let (device, setup) = block_on(Device::wgpu_options().init_with_setup_async())?;
    Ok((device, setup.adapter.get_info().name))
}

#[cfg(not(feature = "webgpu"))]
fn open() -> Result<(Device, String), Box<dyn Error>> {
    Ok((Device::flex(), "burn on the CPU".into()))
}

fn on_cpu(fits: &[Fit], threads: usize) -> f64 {
    let start = Instant::now();
    thread::scope(|scope| {
        for share in fits.chunks(fits.len().div_ceil(threads).max(1)) {
            scope.spawn(|| share.iter().for_each(|fit| Trainer::new(fit).step(usize::MAX)));
        }
    });
    start.elapsed().as_secs_f64()
}

fn on(device: &Device, mut fits: Vec<Fit>) -> Result<f64, Problem> {
    let mut seconds = 0.0;
    fits.sort_by_cached_key(|fit| format!("{:?} {:?}", fit.shape, discriminant(&fit.loss)));
    for alike in
        fits.chunk_by(|a, b| a.shape == b.shape && discriminant(&a.loss) == discriminant(&b.loss))
    {
        for fits in alike.chunks(capacity(&alike[0], BUFFER_BYTES).max(1)) {
            // The check also compiles the shaders, which is not timed.
            block_on(check(fits, device))?;
            let start = Instant::now();
            let mut ensemble = Ensemble::new(fits, device)?;
            ensemble.step(usize::MAX);
            block_on(ensemble.weights())?;
            seconds += start.elapsed().as_secs_f64();
        }
    }
    Ok(seconds)
}
