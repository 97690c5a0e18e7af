//! All that is made of the grammar: help, the manual page and completion scripts.

use std::ffi::OsStr;
use std::io::Write;
use std::mem;

use anyhow::Result;
use clap::{Arg, Command, CommandFactory, Subcommand};
use clap_complete::Shell;
use clap_mangen::Man;

use super::grammar::{Arguments, Job, LineArguments, USAGE};
use crate::fields;

const NAME: &str = "boardedit";
const WIDTH: usize = 80;

/// With the usage and the arguments, this fills the first screen of an 80x24 terminal.
const FIRST_STEPS: &str = "\
First steps:
  boardedit board.csv new                start a game in the file board.csv
  boardedit board.csv e2 e4              move from e2 to e4
  boardedit board.csv 1... e5 2. Nf3     or give moves in algebraic notation
  boardedit board.csv show               draw the board
  boardedit board.csv undo               take back the last move

Where to go next:
  boardedit board.csv play               play on at a prompt
  boardedit board.csv export board.ods   follow the game live in LibreOffice
  boardedit games.pgn games              list the games of a PGN file as CSV
  boardedit help import                  explain a command, with an example";

/// The help is longer than a screen, so its end is what stays in sight.
const CLOSING: &str = "\
To begin, type `boardedit board.csv new` and then `boardedit board.csv e2 e4`.
`boardedit help COMMAND` explains a command, and `help fields` explains --where.";

const EXIT_CODES: &str = "  \
  0 done   1 refused by the rules, or the answer is no   2 not understood
  3 bad content in a file or a FEN   4 a file, the lock or the engine failed";

const QUESTIONS: &str = "\
A row of `games`, `positions` or `each` has named fields. --where tests them,
--select prints them, and --unique drops the rows that repeat their values.

Games, and positions that they reach:
  boardedit games.pgn games --where 'WhiteElo >= 2200' --format pgn
  boardedit games.pgn games --where 'white ~ carlsen or black ~ carlsen'
  boardedit games.pgn games --where 'reaches(pieces = KRvKR)' --unique moves
  boardedit games.pgn positions --where 'pieces = KRvKR' --unique game \\
      --select fen,white | boardedit - games --format html --tags white

`each` runs at a game's first position, or after --ply N half-moves. A Lichess
puzzle begins with the opponent's move, so it needs --ply 1:
  boardedit puzzles.csv each solve 2 '{line}' --where 'keys = 1' --select '*'
  boardedit games.pgn positions --where san --unique epd --select fen \\
      | boardedit - each analyse --depth 10 --select '*,cp=centipawns,mate'";

const CONDITIONS: &str = "\
Names:
  Spell a field exactly as above. Any other name is a tag or a column of the
  file, in any letter case. If a row has two fields of one name, the one listed
  later is meant. {Name} is the file's tag or column of that name, which may
  have spaces in it, or the field if the file has none.

Conditions, for --where:
  FIELD OP VALUE   VALUE is one word, text in quotes, or {Name}
  FIELD            Holds unless the field is empty or 0
  reaches(...)     Holds if some position of the main line meets the condition
  not, and, or     Combine conditions, `not` binding tightest; brackets group

Comparisons, for OP:
  = !=        The whole value. Letter case matters only in FENs and moves
  < <= > >=   Numbers, and dates by the parts given: Date >= 2024.03.
              An empty cell is neither less nor more than any value
  ~ !~        Contains the text, or does not: White ~ carlsen
  `san`, `uci` and `best` are compared as moves, in any notation: san = e1g1.
  If VALUE lists several moves, any one of them will do: best = {bm}.

Columns, for --select:
  NEW=FIELD   That field under the heading NEW
  *           The table's own columns, or the tags of the first game of PGN";

/// A command's name, an example, and the shared flags that its help shows.
type Section = (&'static str, &'static str, &'static str);

const MOVING: &str = "show dry-run free letters no-history offer-draw quiet json";
const JUDGED_CHANGE: &str = "show dry-run free no-history quiet json";
const READ_CHANGE: &str = "show dry-run free letters no-history quiet json";
const CHANGE: &str = "show dry-run no-history quiet json";
const RECORD: &str = "show dry-run quiet json";
const RECORD_AT: &str = "at show dry-run quiet json";
const JUDGED_LOOK: &str = "at free no-history quiet json";
const LOOK: &str = "at no-history quiet json";
const LISTING: &str = "free letters quiet json";
const OUTPUT: &str = "quiet json";

#[rustfmt::skip]
const GROUPS: [(&str, &[Section]); 8] = [
    ("Play", &[
        ("new", "board.csv new --variant chess960 --number 300", JUDGED_CHANGE),
        ("show", "board.csv show --style unicode --flip", LOOK),
        ("status", "board.csv status --json", LOOK),
        ("undo", "board.csv undo 2", RECORD),
        ("redo", "board.csv redo", RECORD),
        ("play", "board.csv play --computer black --skill 5", READ_CHANGE),
        ("engine", "board.csv engine --think-ms 500", CHANGE),
        ("resign", "board.csv resign black", "show dry-run free quiet json"),
        ("draw", "board.csv draw", RECORD),
        ("result", "board.csv result 1-0 --reason 'time forfeit'", RECORD),
        ("move", "board.csv move g1 f3", MOVING),
        ("capture", "board.csv capture h5 f7", MOVING),
    ]),
    ("Review and annotate", &[
        ("moves", "board.csv moves", "at quiet json"),
        ("goto", "board.csv goto 2...", "show dry-run letters quiet json"),
        ("note", "board.csv note --at 3... --mark '??' 'Overlooks the threat.'", RECORD_AT),
        ("tag", "board.csv tag White 'Paul Morphy'", RECORD),
        ("line", "board.csv line add --at 3 '3... g6 {holds} 4. Qf3'", "at show dry-run free letters quiet json"),
        ("amend", "board.csv amend 2... d6", "show dry-run letters offer-draw quiet json"),
        ("history", "board.csv history", OUTPUT),
    ]),
    ("Set up a position", &[
        ("put", "board.csv put wN c3 bP a6 h6", CHANGE),
        ("remove", "board.csv remove a1 h8", CHANGE),
        ("turn", "board.csv turn black", RECORD),
        ("validate", "board.csv validate", JUDGED_LOOK),
    ]),
    ("Study a position", &[
        ("legal", "board.csv legal g1 --san", JUDGED_LOOK),
        ("at", "board.csv at e4", LOOK),
        ("attacks", "board.csv attacks c4", LOOK),
        ("solve", "board.csv solve 1 Qxf7", "at letters no-history quiet json"),
        ("analyse", "board.csv analyse --lines 3 --depth 12", LOOK),
        ("hint", "board.csv hint --depth 12", LOOK),
        ("perft", "board.csv perft 3 --divide", LOOK),
    ]),
    ("Import and export", &[
        ("import", "board.csv import games.pgn --game 2", READ_CHANGE),
        ("export", "board.csv export game.html", "at dry-run no-history quiet json"),
        ("pgn", "board.csv pgn --bare", LOOK),
        ("fen", "board.csv fen --at 2", LOOK),
        ("svg", "board.csv svg --arrow h5f7 --mark Re8 > board.svg", LOOK),
    ]),
    ("Many games (FILE is PGN or a table)", &[
        ("games", "games.pgn games --reaching '1. e4 e5' --format pgn", LISTING),
        ("positions", "games.pgn positions --game 1-2 --notes", LISTING),
        ("each", "puzzles.csv each export 'diagram-{game}.svg'",
            "at show dry-run free letters offer-draw quiet json"),
    ]),
    ("For scripts", &[
        ("run", "board.csv run script.txt --all-or-nothing", READ_CHANGE),
        ("diff", "board.csv diff copy.csv", LOOK),
        ("which-move", "board.csv which-move next.csv", JUDGED_LOOK),
        ("query", "query queries.txt answers.txt", "dry-run quiet json"),
    ]),
    ("Install", &[
        ("completions", "completions bash > boardedit.bash", ""),
        ("man", "man > boardedit.1", ""),
    ]),
];

/// The program's grammar with its help laid out. The layout takes time, so it is built only when
/// help is asked for.
pub fn of_arguments() -> Command {
    let grammar = with_topics(Arguments::command(), as_call);
    let commands = listing(&grammar);
    grammar.help_template(format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{FIRST_STEPS}\n\n{{positionals}}\n\n{commands}\
         Flags, anywhere on the line:\n{{options}}\n\nExit codes:\n{EXIT_CODES}\n\n{CLOSING}"
    ))
}

/// The grammar of a line of a script or at the prompt, with its help laid out.
pub fn of_line() -> Command {
    let grammar = with_topics(LineArguments::command(), as_line);
    let commands = listing(&grammar);
    grammar.help_template(format!(
        "{commands}Moves: e2 e4, g7 g8 N, O-O, Nf3, e1 g1draw? (offers a draw).\n\
         At the prompt, `back` and `forward` need no `goto`, Enter alone goes forward,\n\
         and `flip` turns the board. `help COMMAND` explains one; `quit` leaves."
    ))
}

/// What `help fields` prints, if that is what `words` end in.
pub fn of_fields(words: &[impl AsRef<OsStr>]) -> Option<String> {
    let [.., help, topic] = words else {
        return None;
    };
    (words.len() <= 2 && help.as_ref() == "help" && topic.as_ref() == "fields").then(fields_page)
}

fn fields_page() -> String {
    format!("{QUESTIONS}\n\n{}{CONDITIONS}\n", fields::manual())
}

/// Gives each command its example, and hides the shared flags that mean nothing to it.
fn with_topics(mut grammar: Command, spell: fn(&str) -> String) -> Command {
    let shared = grammar.get_arguments().filter(|it| it.is_global_set());
    let shared: Vec<Arg> = shared.cloned().collect();
    for (name, example, flags) in GROUPS.into_iter().flat_map(|group| group.1) {
        let applies = |flag: &Arg| flags.split(' ').any(|long| flag.get_long() == Some(long));
        let hidden = shared.iter().filter(|flag| !applies(flag));
        if let Some(command) = grammar.find_subcommand_mut(name) {
            // clap passes a global flag only to the commands that lack one of its name.
            *command = mem::take(command)
                .args(hidden.map(|flag| flag.clone().hide(true)))
                .after_help(format!("Example:\n  {}", spell(example)));
        }
    }
    grammar.max_term_width(WIDTH)
}

fn as_call(example: &str) -> String {
    format!("{NAME} {example}")
}

/// A line has no FILE, and no shell to redirect its output.
fn as_line(example: &str) -> String {
    let words = example.split(' ').skip(1).take_while(|word| *word != ">");
    words.collect::<Vec<_>>().join(" ")
}

/// One page, with each command's options in it: clap_mangen alone would refer to a page for each.
pub fn man_page() -> Result<String> {
    let grammar = Arguments::command();
    let whole = Man::new(grammar.clone().bin_name(NAME));
    let mut page = Vec::new();
    whole.render_title(&mut page)?;
    whole.render_name_section(&mut page)?;
    let synopsis = verbatim(&USAGE.replace("\n       ", "\n"));
    write!(page, ".SH SYNOPSIS\n{synopsis}")?;
    write!(page, ".SH EXAMPLES\n{}", verbatim(FIRST_STEPS))?;
    whole.render_options_section(&mut page)?;
    for (title, commands) in groups(&grammar) {
        writeln!(page, ".SH \"COMMANDS: {}\"", title.to_uppercase())?;
        for (command, example) in commands {
            write!(page, ".SS \"{}\"\n{}", names(command), man_entry(command)?)?;
            write!(page, ".PP\nExample:\n{}", verbatim(&as_call(example)))?;
        }
    }
    write!(page, ".SH FIELDS\n{}", verbatim(&fields_page()))?;
    write!(page, ".SH \"EXIT STATUS\"\n{}", verbatim(EXIT_CODES))?;
    Ok(String::from_utf8(page)?)
}

/// Each group's title, and its commands with their examples. Commands that `grammar` lacks are
/// left out, and so is a group that has none left.
fn groups(grammar: &Command) -> impl Iterator<Item = (&str, Vec<(&Command, &str)>)> {
    GROUPS.into_iter().filter_map(|(title, topics)| {
        let find = |&(name, example, _): &Section| Some((grammar.find_subcommand(name)?, example));
        let commands: Vec<_> = topics.iter().filter_map(find).collect();
        (!commands.is_empty()).then_some((title, commands))
    })
}

fn listing(grammar: &Command) -> String {
    let mut text = String::new();
    for (title, commands) in groups(grammar) {
        text += &format!("{title}:\n");
        for (command, _) in commands {
            let about = command.get_about().unwrap_or_default();
            text += &format!("  {:<13}{about}\n", names(command));
        }
        text.push('\n');
    }
    text
}

fn names(command: &Command) -> String {
    let mut names = vec![command.get_name()];
    names.extend(command.get_visible_aliases());
    names.join(", ")
}

fn man_entry(command: &Command) -> Result<String> {
    let part = Man::new(command.clone().disable_help_flag(true));
    let mut text = Vec::new();
    part.render_description_section(&mut text)?;
    part.render_options_section(&mut text)?;
    let text = String::from_utf8(text)?;
    let lines = text.split_inclusive('\n');
    Ok(lines.filter(|line| !line.starts_with(".SH")).collect())
}

/// Text that can be pasted from the page: roff would make typographers' hyphens and quotes.
fn verbatim(text: &str) -> String {
    let text = text.replace('-', "\\-").replace('\'', "\\(aq");
    format!(".nf\n{text}\n.fi\n")
}

/// clap_complete expects the command first, and here FILE stands before it.
pub fn completions(shell: Shell) -> Result<String> {
    let mut grammar = without_moves();
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut grammar, NAME, &mut script);
    let script = String::from_utf8(script)?;
    Ok(match shell {
        Shell::Bash => bash(&script),
        Shell::Fish => script + &fish_after_file(&grammar),
        _ => script,
    })
}

/// The grammar less the moves, which zsh would take the command's place for.
fn without_moves() -> Command {
    let whole = Arguments::command();
    let arguments = whole.get_arguments().filter(|it| it.get_id() != "moves");
    let arguments = arguments.map(|it| it.clone().required(it.is_positional()));
    Job::augment_subcommands(Command::new(NAME).args(arguments)).version(env!("CARGO_PKG_VERSION"))
}

/// Leaves the first word to bash, which then offers files.
fn bash(script: &str) -> String {
    const OPENING: &str = "    COMPREPLY=()\n";
    const FILE_FIRST: &str = "    [[ $COMP_CWORD -eq 1 && $2 != -* ]] && return 0\n";
    script.replacen(OPENING, &format!("{OPENING}{FILE_FIRST}"), 1)
}

/// Replaces clap_complete's fish function, which would take FILE for the command.
fn fish_after_file(grammar: &Command) -> String {
    let commands = grammar.get_subcommands();
    let names: Vec<&str> = commands
        .flat_map(Command::get_name_and_visible_aliases)
        .collect();
    format!(
        "
function __fish_{NAME}_needs_command
    set -l words (commandline -opc)
    for word in $words[2..]
        if contains -- $word {}
            echo $word
            return 1
        end
    end
    set -q words[2]
end
",
        names.join(" ")
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_has_one_topic() {
        let grammar = Arguments::command();
        let mut all: Vec<&str> = grammar.get_subcommands().map(Command::get_name).collect();
        let topics = GROUPS.iter().flat_map(|group| group.1);
        let mut described: Vec<&str> = topics.map(|topic| topic.0).collect();
        all.sort();
        described.sort();
        assert_eq!(described, all);
    }
}
