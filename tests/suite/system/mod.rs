//! Tests with real programs beside ours. `make test-system` runs them, and they fail if a program
//! is missing.

mod faults;
mod git;
mod libreoffice;
mod live_view;
mod peers;
mod shells;
