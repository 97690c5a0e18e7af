//! Conditions whose names are bound, and how they judge a row.
//!
//! A row is judged as early as it can be: by its tags before a move is read, and by its position
//! before a command runs. A test of what is not known yet is undecided, and so is all that hangs
//! on it.

use super::catalog::{Kind, Level};
use super::comparison::{Comparison, Mismatch, NoNumber, Operator, doubt, is_set, is_unknown};
use super::error::{ConditionError, Fault};
use super::facts::{Facts, GameFacts, PositionFacts};
use super::operand::Operand;
use super::schema::{Rows, Schema};
use super::syntax::{Argument, Name, Syntax};
use crate::board::Board;
use crate::notation::Letters;
use crate::source::{SourceError, TagTest};
use crate::warning::Warning;

/// All the conditions that a row has to meet.
#[derive(Default)]
pub struct Filter {
    conditions: Vec<Node>,
    /// Every use of a name.
    operands: Vec<Operand>,
    /// How many `reaches` there are.
    reaches: usize,
    /// The index of the condition that `require_board` made.
    board_condition: Option<usize>,
}

enum Node {
    Any(Vec<Node>),
    All(Vec<Node>),
    Not(Box<Node>),
    Reaches(Box<Reaches>),
    IsSet(Operand),
    Test(Operand, Comparison),
    /// Two operands, of which the second is read anew for each row.
    Pair(Operand, Operator, Operand, Letters),
    Shows(Box<Board>),
}

struct Reaches {
    /// Where a game's facts keep the verdict.
    slot: usize,
    inner: Node,
    /// `inner` asks for nothing but the position and tags.
    is_bare: bool,
}

impl Filter {
    pub fn require(&mut self, text: &str, schema: &mut Schema) -> Result<(), ConditionError> {
        self.require_syntax(&Syntax::read(text)?, schema)
    }

    pub fn require_tag(&mut self, test: &TagTest, schema: &mut Schema) {
        let comparison = Comparison::Contains(test.text.to_lowercase());
        self.conditions
            .push(Node::Test(schema.tag(&test.name), comparison));
    }

    /// Requires that the pieces come to stand so.
    pub fn require_board(&mut self, board: Board) {
        self.board_condition = Some(self.conditions.len());
        let condition = self.reaching(Node::Shows(board.into()));
        self.conditions.push(condition);
    }

    pub fn requires_board(&self) -> bool {
        self.board_condition.is_some()
    }

    /// Whether a game is chosen by a position that it reaches.
    pub fn has_reaches(&self) -> bool {
        self.reaches > 0
    }

    pub fn operands(&self) -> &[Operand] {
        &self.operands
    }

    /// Whether the conditions speak of what goes wrong, and so decide about bad rows too.
    pub fn judges_problems(&self) -> bool {
        self.operands
            .iter()
            .any(|it| it.is_problem() || it.level() == Level::Answer)
    }

    /// The verdict by the fields up to that level; `None` if it hangs on others.
    pub fn verdict(&self, facts: Facts, known: Level) -> Option<bool> {
        all(self.conditions.iter().map(|it| it.verdict(facts, known)))
    }

    /// Whether a game is to be listed. A bad one is, unless its tags or a test of `problem` rule it
    /// out. An error is that of a game which goes wrong before it could reach the required board.
    pub fn admits(&self, game: &GameFacts) -> Result<bool, SourceError> {
        let facts = Facts::of_game(game);
        if let Some(verdict) = self.verdict(facts, Level::Tags) {
            return Ok(verdict);
        }
        let verdict = self.verdict(facts, Level::Game);
        if game.replay().is_ok() {
            return Ok(verdict != Some(false));
        }
        let board_condition = self.board_condition.map(|it| &self.conditions[it]);
        match board_condition.and_then(|it| it.verdict(facts, Level::Game)) {
            _ if self.judges_problems() => Ok(verdict != Some(false)),
            Some(false) => game.require_replay().map(|()| false),
            _ => Ok(true),
        }
    }

    pub(super) fn require_syntax(
        &mut self,
        syntax: &Syntax,
        schema: &mut Schema,
    ) -> Result<(), ConditionError> {
        let condition = self.bind(syntax, schema.rows, schema)?;
        self.conditions.push(condition);
        Ok(())
    }

    fn bind(
        &mut self,
        syntax: &Syntax,
        rows: Rows,
        schema: &mut Schema,
    ) -> Result<Node, ConditionError> {
        let mut bind_all = |parts: &[Syntax]| {
            parts
                .iter()
                .map(|it| self.bind(it, rows, schema))
                .collect::<Result<_, _>>()
        };
        Ok(match syntax {
            Syntax::Any(parts) => Node::Any(bind_all(parts)?),
            Syntax::All(parts) => Node::All(bind_all(parts)?),
            Syntax::Not(inner) => Node::Not(self.bind(inner, rows, schema)?.into()),
            Syntax::Reaches(inner) => {
                let inner = self.bind(inner, Rows::Positions, schema)?;
                self.reaching(inner)
            }
            Syntax::IsSet(name) => Node::IsSet(self.operand(name, rows, schema)?),
            Syntax::Test(name, operator, Argument::Text(text, offset)) => {
                let operand = self.operand(name, rows, schema)?;
                let comparison = Comparison::read(operand.kind, *operator, text, &schema.letters);
                if let Some(warning) = doubt(&name.text, operand.kind, *operator, text) {
                    operand.warn(0, || warning);
                }
                Node::Test(
                    operand,
                    comparison.map_err(|it| mismatch(name, text, it).at(*offset))?,
                )
            }
            Syntax::Test(name, operator, Argument::Name(other)) => {
                let (left, right) = (
                    self.operand(name, rows, schema)?,
                    self.operand(other, rows, schema)?,
                );
                if operator.is_order() && !(left.kind.has_order() && right.kind.has_order()) {
                    return Err(mismatch(name, &other.text, Mismatch::HasNoOrder).at(other.offset));
                }
                // A field knows how it is compared, and a cell does not.
                let is_cell = |it: &Operand| matches!(it.kind, Kind::Text | Kind::Notation);
                match operator
                    .reversed()
                    .filter(|_| is_cell(&left) && !right.is_own() && !is_cell(&right))
                {
                    Some(reversed) => Node::Pair(right, reversed, left, schema.letters),
                    None => Node::Pair(left, *operator, right, schema.letters),
                }
            }
        })
    }

    fn operand(
        &mut self,
        name: &Name,
        rows: Rows,
        schema: &mut Schema,
    ) -> Result<Operand, ConditionError> {
        let operand = schema.bind(name, rows)?;
        if operand.is_field_of_a_tag() {
            // Gets the warning that a test of the tag would, if no game has it.
            schema.tag(&name.text);
        }
        self.operands.push(operand.clone());
        Ok(operand)
    }

    fn reaching(&mut self, inner: Node) -> Node {
        self.reaches += 1;
        let (slot, is_bare) = (self.reaches - 1, inner.is_bare());
        Node::Reaches(
            Reaches {
                slot,
                inner,
                is_bare,
            }
            .into(),
        )
    }
}

impl Node {
    fn verdict(&self, facts: Facts, known: Level) -> Option<bool> {
        let value = |operand: &Operand| (operand.level() <= known).then(|| operand.value(facts));
        let judge = |operand: &Operand, comparison: &Comparison| {
            let value = value(operand)?;
            Some(comparison.holds(&value).unwrap_or_else(|NoNumber| {
                operand.warn_of_no_number(facts.game.entry.number, &value);
                false
            }))
        };
        match self {
            Node::Any(parts) => all(parts
                .iter()
                .map(|it| it.verdict(facts, known).map(|holds| !holds)))
            .map(|none| !none),
            Node::All(parts) => all(parts.iter().map(|it| it.verdict(facts, known))),
            Node::Not(inner) => inner.verdict(facts, known).map(|holds| !holds),
            Node::Reaches(reaches) => (known >= Level::Game).then(|| reaches.holds(facts.game)),
            Node::IsSet(operand) => value(operand).map(|it| is_set(&it)),
            Node::Test(operand, comparison) => judge(operand, comparison),
            Node::Pair(left, operator, right, letters) => {
                let other = value(right)?;
                let text = other.text();
                match Comparison::read(left.kind, *operator, &text, letters) {
                    Ok(_) if text.is_empty() && *operator == Operator::Contains => Some(false),
                    Ok(comparison) => judge(left, &comparison),
                    Err(_) if is_unknown(&text) => Some(false),
                    Err(_) => {
                        let game = facts.game.entry.number;
                        if operator.is_order() {
                            right.warn_of_no_number(game, &other);
                        } else {
                            right.warn(game, || Warning::NotComparable {
                                name: right.name.clone(),
                                game,
                                text: text.into(),
                                other: left.name.clone(),
                            });
                        }
                        Some(false)
                    }
                }
            }
            Node::Shows(board) => facts.position.map(|at| at.position.board() == &**board),
        }
    }

    fn is_bare(&self) -> bool {
        let is_bare = |operand: &Operand| matches!(operand.level(), Level::Tags | Level::Position);
        match self {
            Node::Any(parts) | Node::All(parts) => parts.iter().all(Node::is_bare),
            Node::Not(inner) => inner.is_bare(),
            Node::Reaches(_) => false,
            Node::IsSet(operand) | Node::Test(operand, _) => is_bare(operand),
            Node::Pair(left, _, right, _) => is_bare(left) && is_bare(right),
            Node::Shows(_) => true,
        }
    }
}

impl Reaches {
    /// The verdict is kept, since `positions` asks again for every row of the game.
    fn holds(&self, game: &GameFacts) -> bool {
        if let Some(&Some(verdict)) = game.reached.borrow().get(self.slot) {
            return verdict;
        }
        let meets = |at: &PositionFacts| {
            self.inner.verdict(Facts::of_position(at), Level::Notes) == Some(true)
        };
        // Asking the game first also settles every `reaches` inside this one, whose walks would
        // otherwise pile up on the stack.
        let verdict = if self.inner.verdict(Facts::of_game(game), Level::Game) == Some(false) {
            false
        } else if self.is_bare && !game.is_replayed() || game.replay().is_err() {
            game.any_bare_position(meets)
        } else {
            game.find_position(|at| meets(at).then_some(())).is_some()
        };
        let mut reached = game.reached.borrow_mut();
        if reached.len() <= self.slot {
            reached.resize(self.slot + 1, None);
        }
        reached[self.slot] = Some(verdict);
        verdict
    }
}

/// False if one is false, or else undecided if one is.
fn all(verdicts: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut so_far = Some(true);
    for verdict in verdicts {
        match verdict {
            Some(false) => return verdict,
            Some(true) => {}
            None => so_far = None,
        }
    }
    so_far
}

fn mismatch(name: &Name, value: &str, mismatch: Mismatch) -> Fault {
    Fault::Value {
        name: name.text.clone(),
        value: value.into(),
        mismatch,
    }
}
