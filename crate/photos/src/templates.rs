//! Makes prompts from class names and templates.

/// The templates that are used unless others are given, one on each line. There are several, because the
/// mean of a few prompts is more accurate than one, and their spread shows what more prompts would gain.
pub const DEFAULT_TEMPLATES: &str = include_str!("templates.txt");

/// The prompt for a class. Its name takes the place of `{}`, or of CLIP Benchmark's `{c}`. If the
/// template has neither, the name follows it.
pub fn fill(template: &str, name: &str) -> String {
    let template = template.replace("{c}", "{}");
    if template.contains("{}") {
        template.replace("{}", name)
    } else {
        format!("{template} {name}")
    }
}
