//! Shell completions and the manual page, both generated from the grammar.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use super::console::print;
use super::grammar::{Arguments, EXAMPLES, EXIT_CODES};

pub fn completions(shell: Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "boardedit", &mut script);
    print(&String::from_utf8(script)?)
}

/// One page, with each command's options in it: clap_mangen alone would refer to a page for each.
pub fn man() -> Result<()> {
    let (grammar, mut page) = (Arguments::command(), Vec::new());
    let whole = Man::new(grammar.clone().bin_name("boardedit"));
    whole.render_title(&mut page)?;
    whole.render_name_section(&mut page)?;
    whole.render_synopsis_section(&mut page)?;
    page.extend(
        format!(
            ".SH EXAMPLES\n.nf\n  {}\n.fi\n",
            EXAMPLES.replace('-', "\\-")
        )
        .bytes(),
    );
    whole.render_options_section(&mut page)?;
    page.extend(b".SH COMMANDS\n");
    for command in grammar.get_subcommands() {
        let (part, mut text) = (
            Man::new(command.clone().disable_help_flag(true)),
            Vec::new(),
        );
        part.render_description_section(&mut text)?;
        part.render_options_section(&mut text)?;
        let names: Vec<&str> = [command.get_name()]
            .into_iter()
            .chain(command.get_visible_aliases())
            .collect();
        page.extend(format!(".SS \"{}\"\n", names.join(", ")).bytes());
        let body = text
            .split_inclusive(|&byte| byte == b'\n')
            .filter(|line| !line.starts_with(b".SH"));
        page.extend(body.flatten());
    }
    page.extend(format!(".SH \"EXIT STATUS\"\n{EXIT_CODES}\n").bytes());
    print(&String::from_utf8(page)?)
}
