//! Writes a world's file.

use super::FiniteWorld;
use super::json::{number, string};

impl FiniteWorld {
    /// The world's file, with a line for each row of weights.
    pub fn json(&self) -> String {
        self.write(&self.notes, " ", |depth| format!("\n{}", "  ".repeat(depth))) + "\n"
    }

    /// The world's file with no white space, as links hold it.
    pub(crate) fn compact_json(&self) -> String {
        self.write(&self.notes, "", |_| String::new())
    }

    /// The compact file without its notes, so that a new title does not rename a large world.
    pub(crate) fn tables_json(&self) -> String {
        self.write(&[], "", |_| String::new())
    }

    fn write(&self, notes: &[(String, String)], space: &str, line: fn(usize) -> String) -> String {
        let across = |items: Vec<String>| format!("[{}]", items.join(&format!(",{space}")));
        let down = |items: &[String], depth: usize| {
            format!(
                "{}{}{}",
                line(depth + 1),
                items.join(&format!(",{}", line(depth + 1))),
                line(depth)
            )
        };
        let names = |names: &[String]| across(names.iter().map(|name| string(name)).collect());
        let row = |weights: &[f64]| across(weights.iter().copied().map(number).collect());
        let matrix = |weights: &[f64], depth| {
            let rows: Vec<String> = weights.chunks(self.captions.len()).map(row).collect();
            format!("[{}]", down(&rows, depth))
        };
        let images = self.joint.chunks(self.labels.len() * self.captions.len());
        let joint: Vec<String> = images.map(|image| matrix(image, 2)).collect();
        let tables = [
            ("images", Some(names(&self.images))),
            ("labels", Some(names(&self.labels))),
            ("captions", Some(names(&self.captions))),
            ("joint", Some(format!("[{}]", down(&joint, 1)))),
            ("prompts", self.prompts.as_deref().map(|weights| matrix(weights, 1))),
            ("pretraining_images", self.pretraining_images.as_deref().map(row)),
        ];
        let entries: Vec<String> =
            (notes.iter().map(|(key, json)| (key.as_str(), Some(json.clone()))))
                .chain(tables)
                .filter_map(|(key, value)| Some(format!("\"{key}\":{space}{}", value?)))
                .collect();
        format!("{{{}}}", down(&entries, 0))
    }
}
