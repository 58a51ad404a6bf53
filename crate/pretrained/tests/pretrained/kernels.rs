//! Every kernel that this processor can run, against sums in 64-bit floats.

use zeroshot_pretrained::{Activation, Backend, Cpu, Rounded};

/// Numbers from -1 to 1 with no pattern that a tile could hide.
fn noise(count: usize, seed: usize) -> Vec<f32> {
    (0..count).map(|index| ((index * 7 + seed) as f64).powi(2).sin() as f32).collect()
}

fn dot(a: &[f32], b: impl Iterator<Item = f32>) -> f64 {
    a.iter().zip(b).map(|(&a, b)| f64::from(a) * f64::from(b)).sum()
}

fn length(row: &[f32]) -> f64 {
    dot(row, row.iter().copied()).sqrt()
}

fn assert_products(inputs: &[f32], weights: &[f32], columns: usize) {
    let rounded = Rounded::new(weights, columns);
    let outputs = weights.len() / columns;
    let bias = Cpu::new().matrix(noise(outputs, 3), outputs);
    let product =
        |cpu: &Cpu| cpu.linear(&cpu.matrix(inputs.to_vec(), columns), &rounded, Some(&bias));
    let found = product(&Cpu::new());
    for cpu in Cpu::available() {
        assert_eq!(product(&cpu), found, "{}", cpu.instructions());
    }
    for (input, found) in inputs.chunks(columns).zip(found.values.chunks(outputs)) {
        for (row, weight) in weights.chunks(columns).enumerate() {
            let expected = dot(input, rounded.row(row)) + f64::from(bias.values[row]);
            let allowed = 1e-3 * length(input) * length(weight) + 1e-6;
            assert!(
                (f64::from(found[row]) - expected).abs() < allowed,
                "{} is not {expected}",
                found[row]
            );
        }
    }
}

#[test]
fn products_are_right_at_every_edge_of_a_tile() {
    for rows in [1, 5, 6, 8, 13] {
        for outputs in [1, 15, 16, 17, 32, 49] {
            for columns in [1, 2, 31, 32, 67] {
                assert_products(&noise(rows * columns, 1), &noise(outputs * columns, 2), columns);
            }
        }
    }
}

#[test]
fn parallel_rows_do_not_overflow_the_integer_sums() {
    for columns in [1, 4, 3072, 65_536] {
        let mut spike = vec![0.0; columns];
        spike[0] = -1e6;
        let rows =
            [vec![1.0; columns], vec![-1.0; columns], noise(columns, 4), spike, vec![0.0; columns]];
        assert_products(&rows.concat(), &rows.concat(), columns);
    }
}

#[test]
fn a_large_weight_coarsens_only_its_own_block() {
    let mut row = noise(768, 5);
    row[0] = 50.0;
    for (column, rounded) in Rounded::new(&row, 768).row(0).enumerate() {
        let allowed = if column < 32 { 51.0 / 254.0 } else { 1.25 / 254.0 };
        assert!((rounded - row[column]).abs() < allowed, "column {column}");
    }
}

/// The forms differ by less than the rounding of weights, so the networks' tests cannot tell them apart.
#[test]
fn activations_match_pytorch() {
    let expected = [
        (Activation::Gelu, [0.0, -0.004_049_69, -0.158_655_25, 1.954_499_7, 100.0]),
        (Activation::TanhGelu, [0.0, -0.003_637_39, -0.158_808, 1.954_597_7, 100.0]),
        (Activation::QuickGelu, [0.0, -0.018_071_31, -0.154_204_23, 1.935_658_6, 100.0]),
    ];
    let cpu = Cpu::new();
    for (activation, values) in expected {
        let found = cpu.activate(cpu.matrix(vec![-100.0, -3.0, -1.0, 2.0, 100.0], 5), activation);
        assert!(found.values.iter().zip(values).all(|(a, b)| (a - b).abs() < 2e-6), "{found:?}");
    }
}
