//! The apostrophe that keeps a spreadsheet from running a cell as a formula.

pub const GUARD: char = '\'';

/// Whether a spreadsheet would take the text for a formula. `-6`, `+0.25` and `-1e-05` are numbers.
pub fn needs_guard(text: &str) -> bool {
    let is_number = || text.ends_with(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok();
    text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number()
}

/// A cell as it was before it got its guard.
pub fn unguarded(cell: &str) -> &str {
    let text = cell.strip_prefix(GUARD);
    text.filter(|text| needs_guard(text)).unwrap_or(cell)
}
