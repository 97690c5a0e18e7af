//! The board in other forms: a picture, a page, a workbook, a live view.

use std::borrow::Cow;
use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::Context;

use super::Subject;
use crate::board::Color;
use crate::cli::answers::Exported;
use crate::cli::error::{CliError, Exit, Result};
use crate::cli::grammar::{Export, Flags, SvgOptions};
use crate::error::ErrorKind;
use crate::game::{Game, Strip};
use crate::render::{self, Markup};
use crate::sheet::{Layout, Sheet};
use crate::store::{self, BoardFile, Paths, Replacement};
use crate::text::listing;
use crate::workbook::{self, Links, Panel};

#[derive(Clone, Copy, PartialEq)]
enum ExportForm {
    LiveView,
    Workbook,
    Board,
    Game,
    Picture,
    Page,
}

const FORMS: [(&str, ExportForm); 6] = [
    ("html", ExportForm::Page),
    ("ods", ExportForm::LiveView),
    ("xlsx", ExportForm::Workbook),
    ("csv", ExportForm::Board),
    ("pgn", ExportForm::Game),
    ("svg", ExportForm::Picture),
];

impl<'a> Subject<'a> {
    pub fn svg(self, options: SvgOptions) -> String {
        let markup = Markup {
            arrows: options.arrow,
            circles: options.mark,
            caption: options.caption,
        };
        self.game
            .svg_with(options.facing.bottom(Color::White), &markup)
    }

    /// Writes the form that OUT's extension names. `file` is `None` if the board came through a
    /// pipe.
    pub fn export(self, options: &Export, file: Option<&BoardFile>, flags: Flags) -> Result<Exit> {
        let out = &options.out;
        let form = form_of(out)?;
        require_free(options, file)?;
        let bottom = options.facing.bottom(Color::White);
        let strip = options.strip.parts();
        let bytes = match form {
            ExportForm::LiveView if !strip.is_empty() => {
                return Err(CliError::usage(
                    "a live view follows the board file, so nothing can be stripped from it; .xlsx takes --strip and --bare",
                ));
            }
            ExportForm::LiveView => self.live_view(out, file, flags, bottom)?,
            ExportForm::Workbook => {
                workbook::xlsx(&self.shown(strip), bottom).context("cannot make the workbook")?
            }
            ExportForm::Board => {
                let fresh = Sheet::fresh(self.shown(strip).position().board(), Layout::Plain);
                fresh.map_err(|error| store::Error::new(out, error))?.1
            }
            ExportForm::Game => self.pgn(strip).into(),
            ExportForm::Picture => self
                .shown(strip)
                .svg_with(bottom, &Markup::default())
                .into(),
            ExportForm::Page => {
                self.note_other_segments();
                render::game_page(&self.game.stripped(strip), bottom).into()
            }
        };
        if !flags.dry_run {
            let replacement = Replacement::of(out)?;
            let written = replacement.file().write_all(&bytes);
            written.map_err(store::Error::io(out, "write"))?;
            replacement.finish()?;
        }
        let file = out.display().to_string();
        if form == ExportForm::LiveView && !flags.dry_run {
            self.console.note(format_args!(
                "open {file} in LibreOffice and click \"Allow updating\"; it then follows every move"
            ));
        }
        self.console.answer(&Exported { file })
    }

    /// The stripped game, for a form that shows its present.
    fn shown(self, strip: Strip) -> Cow<'a, Game> {
        let stripped = self.game.stripped(strip);
        if self.game.loses_present_to(strip) {
            self.console.note(format_args!(
                "{} is in a line that is left out, so the board shows where that branches off, at {}; \
                 `--strip rest` keeps the moves to the present",
                self.game.present(),
                stripped.present()
            ));
        }
        stripped
    }

    /// Makes the live view, and writes the panel's file. Without that file the view still follows
    /// the pieces.
    fn live_view(
        self,
        out: &Path,
        file: Option<&BoardFile>,
        flags: Flags,
        bottom: Color,
    ) -> Result<Vec<u8>> {
        const NEEDS_FILE: &str = "a live view follows the present of a board file, so it takes no pipe and no --at; .xlsx does";
        let file = file.filter(|_| flags.at.is_none());
        let file = file.ok_or_else(|| CliError::usage(NEEDS_FILE))?;
        let view = real_place(out)
            .with_context(|| format!("{}: cannot find its folder", out.display()))?;
        let board = real_place(file.paths().board()).context("cannot find the board")?;
        let link = |target: &Path| {
            relative(target, &view)
                .ok_or_else(|| CliError::usage("put the live view on the same drive as the board"))
        };
        let links = Links {
            board: link(&board)?,
            panel: link(Paths::of(&board).panel().board())?,
        };
        let (sheet, _) = file.next_sheet()?;
        if sheet
            .addresses()
            .any(|(_, address)| address.column > workbook::LAST_COLUMN)
        {
            let message = "the board lies past LibreOffice's column AMJ; move it to the left";
            return Err(CliError::new(ErrorKind::BadBoard, message));
        }
        let panel = Panel {
            game: self.game,
            sheet: &sheet,
        };
        if !flags.dry_run
            && let Err(error) = store::create_panel(file.paths(), &panel)
        {
            self.console
                .warn(format_args!("the view will have no panel: {error}"));
        }
        Ok(workbook::live_view(&panel, &links, bottom).context("cannot make the view")?)
    }
}

fn form_of(out: &Path) -> Result<ExportForm, CliError> {
    let extension = out.extension().unwrap_or_default();
    let known = FORMS
        .iter()
        .find(|(name, _)| extension.eq_ignore_ascii_case(name));
    known.map(|&(_, form)| form).ok_or_else(|| {
        let extensions = listing(FORMS.map(|(name, _)| format!(".{name}")), "or");
        CliError::usage(format!(
            "{}: the extension picks the form; use {extensions}",
            out.display()
        ))
    })
}

/// Refuses an OUT that is the board file or its history, or that exists and is not to be replaced.
fn require_free(options: &Export, file: Option<&BoardFile>) -> Result<(), CliError> {
    let out = &options.out;
    let is_out = |path: &Path| real_place(path).is_ok_and(|it| Some(it) == real_place(out).ok());
    let is_own = |paths: &Paths| is_out(paths.board()) || is_out(&paths.history());
    let mut error = if file.map(BoardFile::paths).is_some_and(is_own) {
        CliError::usage(format!(
            "{} is the board file or its history; name another",
            out.display()
        ))
    } else if out.exists() && !options.force {
        CliError::new(
            ErrorKind::NeedsForce,
            format!("{} exists already", out.display()),
        )
        .hint("--force replaces it")
    } else {
        return Ok(());
    };
    error.details.file = Some(out.display().to_string());
    Err(error)
}

/// Where a file is, or will be, with every link resolved.
pub fn real_place(path: &Path) -> io::Result<PathBuf> {
    let paths = Paths::of(path);
    fs::canonicalize(paths.board()).or_else(|_| {
        let name = paths.board().file_name().unwrap_or_default();
        Ok(fs::canonicalize(paths.folder())?.join(name))
    })
}

/// The way to `target` from the folder that holds `origin`.
fn relative(target: &Path, origin: &Path) -> Option<PathBuf> {
    let mut way = PathBuf::new();
    for folder in origin.ancestors().skip(1) {
        if let Ok(rest) = target.strip_prefix(folder) {
            return Some(way.join(rest));
        }
        way.push(Component::ParentDir);
    }
    None
}
