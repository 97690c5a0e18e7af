//! Tests with real programs beside ours. `make test-system` runs them, and they fail if a program is missing.

mod faults;
mod libreoffice;
mod live_view;
mod peers;
mod shells;
