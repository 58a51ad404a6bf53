//! The product for each instruction set, and the choice between them at run time.
//!
//! The sums are exact integers, so every kernel gives the same bits.

#![allow(unsafe_code)]

use super::Matrix;
use super::product::{Lanes, Product};

/// A compiled product that this processor can run.
#[derive(Clone, Copy)]
pub(super) struct Kernel {
    pub name: &'static str,
    compute: unsafe fn(Product) -> Matrix,
}

impl Kernel {
    pub fn run(self, product: Product) -> Matrix {
        // SAFETY: only `available` makes kernels, after it has detected their instructions.
        unsafe { (self.compute)(product) }
    }
}

/// Defines a module whose function `compute` is the product for one instruction set.
macro_rules! kernel {
    (
        $(#[$feature:meta])? mod $name:ident: $rows:literal rows of $vectors:literal x $lanes:literal;
        $pairs:ty, $sums:ty;
        load($source:ident) = $load:expr;
        splat($pair:ident) = $splat:expr;
        add_dots($old:ident, $a:ident, $b:ident) = $add_dots:expr;
        store($new:ident, $target:ident) = $store:expr;
    ) => {
        #[allow(unsafe_op_in_unsafe_fn)]
        mod $name {
            use super::*;

            struct Instructions;

            impl Lanes for Instructions {
                const LANES: usize = $lanes;
                type Pairs = $pairs;
                type Sums = $sums;

                #[inline(always)]
                unsafe fn load($source: *const i16) -> $pairs {
                    $load
                }
                #[inline(always)]
                unsafe fn splat($pair: i32) -> $pairs {
                    $splat
                }
                #[inline(always)]
                unsafe fn add_dots($old: $sums, $a: $pairs, $b: $pairs) -> $sums {
                    $add_dots
                }
                #[inline(always)]
                unsafe fn store($new: $sums, $target: *mut i32) {
                    $store
                }
            }

            $(#[$feature])?
            pub unsafe fn compute(product: Product) -> Matrix {
                product.compute::<Instructions, $rows, $vectors, { $vectors * $lanes }>()
            }
        }
    };
}

/// The kernels that this processor can run, with the fastest first.
pub(super) fn available() -> Vec<Kernel> {
    let mut kernels = platform::available();
    kernels.push(Kernel { name: "portable", compute: portable::compute });
    kernels
}

kernel! {
    mod portable: 4 rows of 4 x 1;
    [i16; 2], i32;
    load(source) = source.cast::<[i16; 2]>().read();
    splat(pair) = std::mem::transmute::<i32, [i16; 2]>(pair);
    add_dots(sum, a, b) = sum
        .wrapping_add(i32::from(a[0]) * i32::from(b[0]))
        .wrapping_add(i32::from(a[1]) * i32::from(b[1]));
    store(sum, target) = target.write(sum);
}

#[cfg(target_arch = "x86_64")]
mod platform {
    use std::arch::is_x86_feature_detected as has;
    use std::arch::x86_64::*;

    use super::*;

    pub fn available() -> Vec<Kernel> {
        let kernel = |name, compute| Kernel { name, compute };
        let kernels = [
            (has!("avx512bw") && has!("avx512vnni"), kernel("AVX-512 VNNI", avx512_vnni::compute)),
            (has!("avx512bw"), kernel("AVX-512", avx512::compute)),
            (has!("avx2") && has!("avxvnni"), kernel("AVX-VNNI", avx_vnni::compute)),
            (has!("avx2"), kernel("AVX2", avx2::compute)),
            (true, kernel("SSE2", sse2::compute)),
        ];
        kernels
            .into_iter()
            .filter_map(|(is_detected, kernel)| is_detected.then_some(kernel))
            .collect()
    }

    kernel! {
        #[target_feature(enable = "avx512bw,avx512vnni")]
        mod avx512_vnni: 8 rows of 2 x 16;
        __m512i, __m512i;
        load(source) = _mm512_loadu_si512(source.cast());
        splat(pair) = _mm512_set1_epi32(pair);
        add_dots(sums, a, b) = _mm512_dpwssd_epi32(sums, a, b);
        store(sums, target) = _mm512_storeu_si512(target.cast(), sums);
    }

    kernel! {
        #[target_feature(enable = "avx512bw")]
        mod avx512: 8 rows of 2 x 16;
        __m512i, __m512i;
        load(source) = _mm512_loadu_si512(source.cast());
        splat(pair) = _mm512_set1_epi32(pair);
        add_dots(sums, a, b) = _mm512_add_epi32(sums, _mm512_madd_epi16(a, b));
        store(sums, target) = _mm512_storeu_si512(target.cast(), sums);
    }

    kernel! {
        #[target_feature(enable = "avx2,avxvnni")]
        mod avx_vnni: 6 rows of 2 x 8;
        __m256i, __m256i;
        load(source) = _mm256_loadu_si256(source.cast());
        splat(pair) = _mm256_set1_epi32(pair);
        add_dots(sums, a, b) = _mm256_dpwssd_avx_epi32(sums, a, b);
        store(sums, target) = _mm256_storeu_si256(target.cast(), sums);
    }

    kernel! {
        #[target_feature(enable = "avx2")]
        mod avx2: 6 rows of 2 x 8;
        __m256i, __m256i;
        load(source) = _mm256_loadu_si256(source.cast());
        splat(pair) = _mm256_set1_epi32(pair);
        add_dots(sums, a, b) = _mm256_add_epi32(sums, _mm256_madd_epi16(a, b));
        store(sums, target) = _mm256_storeu_si256(target.cast(), sums);
    }

    kernel! {
        mod sse2: 4 rows of 2 x 4;
        __m128i, __m128i;
        load(source) = _mm_loadu_si128(source.cast());
        splat(pair) = _mm_set1_epi32(pair);
        add_dots(sums, a, b) = _mm_add_epi32(sums, _mm_madd_epi16(a, b));
        store(sums, target) = _mm_storeu_si128(target.cast(), sums);
    }
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod platform {
    use std::arch::aarch64::*;

    use super::*;

    pub fn available() -> Vec<Kernel> {
        vec![Kernel { name: "Neon", compute: neon::compute }]
    }

    // Neon has no dot product of pairs, so a pair's two products are summed apart until the end.
    kernel! {
        mod neon: 6 rows of 2 x 4;
        int16x8_t, [int32x4_t; 2];
        load(source) = vld1q_s16(source);
        splat(pair) = vreinterpretq_s16_s32(vdupq_n_s32(pair));
        add_dots(sums, a, b) =
            [vmlal_s16(sums[0], vget_low_s16(a), vget_low_s16(b)), vmlal_high_s16(sums[1], a, b)];
        store(sums, target) = vst1q_s32(target, vpaddq_s32(sums[0], sums[1]));
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod platform {
    use std::arch::wasm32::*;

    use super::*;

    pub fn available() -> Vec<Kernel> {
        vec![Kernel { name: "WebAssembly SIMD", compute: simd128::compute }]
    }

    kernel! {
        mod simd128: 2 rows of 4 x 4;
        v128, v128;
        load(source) = v128_load(source.cast());
        splat(pair) = i32x4_splat(pair);
        add_dots(sums, a, b) = i32x4_add(sums, i32x4_dot_i16x8(a, b));
        store(sums, target) = v128_store(target.cast(), sums);
    }
}

#[cfg(not(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128"),
)))]
mod platform {
    pub fn available() -> Vec<super::Kernel> {
        Vec::new()
    }
}
