//! The machine, by example and against a plain walk of the syntax tree.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use skywright_script::{
    Deed, Dice, Ending, Event, Form, Goal, Host, Library, Machine, Phrase, Phrasebook, Stop,
};
use skywright_syntax::{Node, Tree};

#[derive(Clone, Debug, Default, PartialEq)]
struct World {
    conditions: BTreeMap<String, i64>,
    deeds: Vec<String>,
}

impl Host for World {
    fn get(&mut self, name: &str) -> i64 {
        self.conditions.get(name).copied().unwrap_or(0)
    }

    fn set(&mut self, name: &str, value: i64) {
        self.conditions.insert(name.into(), value);
    }

    fn perform(&mut self, deed: &Deed) {
        self.deeds
            .push(format!("{deed} after {:?}", self.conditions));
    }
}

fn block(body: &str) -> Tree {
    Tree::parse(format!("root\n {}", body.replace('\n', "\n ")))
}

fn root(tree: &Tree) -> Node<'_> {
    tree.roots().next().expect("a root")
}

fn load(body: &str) -> (Library, Machine) {
    let mut library = Library::default();
    let machine = Machine::new(library.load(Form::Conversation, root(&block(body))));
    (library, machine)
}

/// What is shown, with the answers in brackets, for picks that count from 0.
fn play(body: &str, picks: &[usize], world: &mut World) -> String {
    let (library, mut machine) = load(body);
    let (mut shown, mut picks) = (Vec::new(), picks.iter());
    loop {
        match machine.advance(&library, world) {
            Event::Entered(_) => {}
            Event::Text(text) => shown.push(text),
            Event::Scene(image) => shown.push(format!("<{image}>")),
            Event::Stopped(Stop::Name) => machine.resume(),
            Event::Stopped(Stop::Choice(answers)) => {
                let mark = |is_active| if is_active { "" } else { "!" };
                let texts = answers
                    .iter()
                    .map(|it| format!("{}{}", mark(it.is_active), it.text));
                shown.push(format!("[{}]", Vec::from_iter(texts).join("|")));
                if !picks.next().is_some_and(|&pick| machine.choose(pick)) {
                    return shown.join(" ");
                }
            }
            Event::Stopped(stop) => return format!("{} {stop:?}", shown.join(" ")),
        }
    }
}

#[test]
fn answers_are_hidden_or_greyed_by_their_conditions() {
    let body = "scene s\nname\nchoice\n a\n  to display\n   has x\n b\n  to activate\n   has x\n  die\n c\n  launch";
    assert_eq!(
        play(body, &[1], &mut World::default()),
        "<s> [!b|c] End(Launch)"
    );
    assert_eq!(play(body, &[0], &mut World::default()), "<s> [!b|c]");
}

#[test]
fn hidden_text_and_empty_choices_are_passed_over() {
    let body = "a\n to display\n  never\n accept\nchoice\n b\n  to display\n   never\n  die\nc";
    assert_eq!(play(body, &[], &mut World::default()), "c End(Decline)");
}

#[test]
fn a_jump_to_a_missing_label_runs_on() {
    let body = "choice\n a\n  goto lost\n b\n  die\nc\n goto gone";
    assert_eq!(
        play(body, &[0], &mut World::default()),
        "[a|b] c End(Decline)"
    );
}

#[test]
fn a_bad_line_makes_its_whole_set_false() {
    let body = "branch accept flee\n or\n  1\n  a = 1";
    assert_eq!(play(body, &[], &mut World::default()), " End(Flee)");
}

#[test]
fn deeds_come_before_assignments() {
    let mut world = World::default();
    play(
        "action\n set a\n payment\n event e 9 3\n fine -1",
        &[],
        &mut world,
    );
    assert_eq!(
        world.deeds,
        ["payment 0 150 after {}", "event \"e\" 3 9 after {}"]
    );
    assert_eq!(world.get("a"), 1);
}

#[test]
fn a_counted_loop_ends_and_an_endless_one_is_shown() {
    let body = |test| format!("label top\naction\n n ++\nbranch accept top\n {test}");
    let mut world = World::default();
    assert_eq!(play(&body("n == 5000"), &[], &mut world), " End(Accept)");
    assert_eq!(play(&body("n < 0"), &[], &mut world), " Loop([1, 2])");
}

#[test]
fn an_endless_loop_leaves_no_endless_pile_of_deeds_or_words() {
    let mut world = World::default();
    assert_eq!(
        play("label top\naction\n payment 1\ngoto top", &[], &mut world),
        " Loop([1, 2])"
    );
    assert!(world.deeds.len() <= 10_000, "{}", world.deeds.len());
    let said = play("label top\n`é`\n goto top", &[], &mut world);
    assert!((1..=10_000).contains(&said.matches('é').count()));
}

#[test]
fn a_copy_goes_on_by_itself() {
    let (library, mut machine) = load("choice\n a\n  accept\n b\n  defer");
    let mut world = World::default();
    machine.run(&library, &mut world);
    let mut copy = machine.clone();
    assert!(machine.choose(0) && copy.choose(1));
    assert_eq!(machine.run(&library, &mut world), Stop::End(Ending::Accept));
    assert_eq!(copy.run(&library, &mut world), Stop::End(Ending::Defer));
}

#[test]
fn a_script_is_loaded_once_and_each_instruction_has_its_line() {
    let (tree, mut library) = (block("a > 2\nnot b"), Library::default());
    let id = library.load(Form::Set, root(&tree));
    assert_eq!(library.load(Form::Set, root(&tree)), id);
    let listing = library[id]
        .listing()
        .map(|it| format!("{} {}", it.line, it.text.trim()));
    let expected = [
        "1 load    \"a\"",
        "1 push    2",
        "1 apply   > to 2",
        "2 load    \"b\"",
        "2 not",
        "0 apply   and to 2",
        "0 return",
    ];
    assert_eq!(Vec::from_iter(listing), expected);
}

fn samples(phrases: &str, text: &str, count: usize) -> Vec<String> {
    let tree = Tree::parse(phrases);
    let source = |name: &str| {
        let named = |it: &Node| it.token(1).is_some_and(|it| it.text == name);
        let nodes = Vec::from_iter(tree.roots().filter(named));
        (!nodes.is_empty()).then(|| Phrase::parse(nodes))
    };
    let mut book = Phrasebook::new(source, Dice::new(1));
    (0..count).map(|_| book.expand(text)).collect()
}

#[test]
fn phrases_nest_replace_and_leave_themselves_out() {
    let phrases =
        "phrase a\n word\n  x${b}${a}${lost}\n replace\n  xy z\n phrase\n  b\nphrase b\n word\n  y";
    assert_eq!(samples(phrases, "${a} ${lost}", 1), ["zy lost"]);
}

#[test]
fn weights_and_definitions_share_the_draws() {
    let drawn = samples(
        "phrase a\n word\n  x 3\n  y\nphrase a\n word\n  z",
        "${a}",
        8000,
    );
    for (text, expected) in [("x", 3000), ("y", 1000), ("z", 4000)] {
        let count = drawn.iter().filter(|it| *it == text).count();
        assert!(count.abs_diff(expected) < 200, "{text}: {count}");
    }
}

#[test]
fn phrases_that_double_without_end_are_cut_short() {
    let level = |n| {
        format!(
            "phrase p{n}\n word\n  x${{p{0}}}${{p{0}}}\n replace\n  x xxxx\n",
            n + 1
        )
    };
    let text = samples(&String::from_iter((0..50).map(level)), "${p0}", 1).remove(0);
    let (drawn, note) = text.split_once(' ').unwrap();
    assert!(drawn.len() <= 65_536);
    assert_eq!(note, "[cut short at the limit of 65536 bytes in a phrase]");
}

/// A syntax tree, which is both written out for the compiler and walked.
#[derive(Clone, Debug)]
enum Value {
    Number(i64),
    Name(&'static str),
    Infix(Box<Value>, &'static str, Box<Value>),
    Call(&'static str, Vec<Value>),
}

const LEVELS: [&[&str]; 4] = [
    &["and", "or"],
    &["==", "!=", "<", ">", "<=", ">="],
    &["+", "-"],
    &["*", "/", "%"],
];

fn join(operator: &str, a: i64, b: i64) -> i64 {
    let (a, b) = (i128::from(a), i128::from(b));
    (match operator {
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        "/" => a.checked_div(b).unwrap_or(i64::MAX.into()),
        "%" => a.checked_rem(b).unwrap_or(a),
        "==" => (a == b).into(),
        "!=" => (a != b).into(),
        "<" => (a < b).into(),
        ">" => (a > b).into(),
        "<=" => (a <= b).into(),
        ">=" => (a >= b).into(),
        "and" => a * i128::from(b != 0),
        "or" => a + b * i128::from(a == 0),
        "min" | "<?" => a.min(b),
        "max" | ">?" => a.max(b),
        _ => b,
    }) as i64
}

impl Value {
    /// With brackets only where what surrounds it binds at least as tightly as `outer`.
    fn write(&self, outer: usize) -> String {
        match self {
            Self::Number(value) => value.to_string(),
            Self::Name(name) => name.to_string(),
            Self::Call(name, values) => {
                let values = Vec::from_iter(values.iter().map(|it| it.write(0)));
                format!("{name} ( {} )", values.join(" , "))
            }
            Self::Infix(left, operator, right) => {
                let level = LEVELS
                    .iter()
                    .take_while(|it| !it.contains(operator))
                    .count();
                let text = format!(
                    "{} {operator} {}",
                    left.write(level),
                    right.write(level + 1)
                );
                if level < outer {
                    format!("( {text} )")
                } else {
                    text
                }
            }
        }
    }

    fn walk(&self, world: &mut World) -> i64 {
        match self {
            Self::Number(value) => *value,
            Self::Name(name) => world.get(name),
            Self::Infix(left, operator, right) => {
                join(operator, left.walk(world), right.walk(world))
            }
            Self::Call(name, values) => {
                let values = values.iter().map(|it| it.walk(world));
                values.reduce(|a, b| join(name, a, b)).expect("a value")
            }
        }
    }
}

#[derive(Clone, Debug)]
enum Clause {
    Plain(Value),
    Not(&'static str),
    Never,
    Group(&'static str, Vec<Clause>),
}

impl Clause {
    fn write(&self) -> String {
        match self {
            Self::Plain(Value::Name(name)) => format!("has {name}"),
            Self::Plain(value) => value.write(0),
            Self::Not(name) => format!("not {name}"),
            Self::Never => "never".into(),
            Self::Group(word, lines) => {
                let lines = lines
                    .iter()
                    .map(|it| format!("\n{}", it.write()).replace('\n', "\n "));
                format!("{word}{}", String::from_iter(lines))
            }
        }
    }

    fn walk(&self, world: &mut World) -> i64 {
        match self {
            Self::Plain(value) => value.walk(world),
            Self::Not(name) => (world.get(name) == 0).into(),
            Self::Never => 0,
            Self::Group(word, lines) => {
                let values = lines.iter().map(|it| it.walk(world));
                values.reduce(|a, b| join(word, a, b)).expect("a line")
            }
        }
    }
}

fn name() -> impl Strategy<Value = &'static str> {
    prop::sample::select(&["a", "b", "c"][..])
}

fn value() -> impl Strategy<Value = Value> {
    let number = prop_oneof![4 => -3..4_i64, 1 => Just(1 << 40)];
    let leaf = prop_oneof![number.prop_map(Value::Number), name().prop_map(Value::Name)];
    leaf.prop_recursive(4, 16, 3, |inner| {
        let infix = (
            inner.clone(),
            prop::sample::select(LEVELS.concat()),
            inner.clone(),
        );
        let call = (
            prop::sample::select(&["min", "max"][..]),
            prop::collection::vec(inner, 1..4),
        );
        prop_oneof![
            4 => infix.prop_map(|(a, operator, b)| Value::Infix(a.into(), operator, b.into())),
            1 => call.prop_map(|(name, values)| Value::Call(name, values)),
        ]
    })
}

fn clause() -> impl Strategy<Value = Clause> {
    let leaf = prop_oneof![6 => value().prop_map(Clause::Plain), 2 => name().prop_map(Clause::Not), 1 => Just(Clause::Never)];
    leaf.prop_recursive(3, 8, 3, |inner| {
        let word = prop::sample::select(&["and", "or", "or", "min", "max"][..]);
        (word, prop::collection::vec(inner, 1..4))
            .prop_map(|(word, lines)| Clause::Group(word, lines))
    })
}

fn world() -> impl Strategy<Value = World> {
    let number = || prop_oneof![6 => -2..3_i64, 1 => Just(i64::MIN), 1 => any::<i64>()];
    [number(), number(), number()].prop_map(|values| World {
        conditions: ["a", "b", "c"]
            .map(String::from)
            .into_iter()
            .zip(values)
            .collect(),
        deeds: Vec::new(),
    })
}

/// A line of a conversation. Each has a label, its number, and jumps only forward.
#[derive(Clone, Debug)]
enum Line {
    Text(Option<Clause>, Option<usize>),
    Choice(Vec<(Option<Clause>, Option<usize>)>),
    Branch(Clause, usize, usize),
    Assign(&'static str, &'static str, Value),
}

fn line() -> impl Strategy<Value = Line> {
    let text = || (prop::option::of(clause()), prop::option::of(1..4_usize));
    let sign = prop::sample::select(&["", "+", "-", "*", "/", "<?", ">?"][..]);
    prop_oneof![
        text().prop_map(|(test, skip)| Line::Text(test, skip)),
        prop::collection::vec(text(), 1..4).prop_map(Line::Choice),
        (clause(), 1..4_usize, 1..4_usize).prop_map(|(test, a, b)| Line::Branch(test, a, b)),
        (name(), sign, value()).prop_map(|(name, sign, value)| Line::Assign(name, sign, value)),
    ]
}

fn write(lines: &[Line]) -> String {
    let under = |text: String| format!("\n{text}").replace('\n', "\n ");
    let write_line = |(at, line): (usize, &Line)| {
        let label = |skip: usize| format!("l{}", (at + skip).min(lines.len()));
        let text = |name: String, test: &Option<Clause>, skip: &Option<usize>| {
            let test = test
                .iter()
                .map(|it| under(format!("to display{}", under(it.write()))));
            let jump = skip.iter().map(|&it| under(format!("goto {}", label(it))));
            name + &String::from_iter(test.chain(jump))
        };
        let body = match line {
            Line::Text(test, skip) => text(format!("t{at}"), test, skip),
            Line::Choice(answers) => {
                let answers = answers
                    .iter()
                    .zip(0..)
                    .map(|((test, skip), n)| under(text(format!("a{n}"), test, skip)));
                format!("choice{}", String::from_iter(answers))
            }
            Line::Branch(test, a, b) => {
                format!("branch {} {}{}", label(*a), label(*b), under(test.write()))
            }
            Line::Assign(name, sign, value) => {
                format!("action\n {name} {sign}= {}", value.write(0))
            }
        };
        format!("label l{at}\n{body}\n")
    };
    String::from_iter(lines.iter().enumerate().map(write_line)) + &format!("label l{}", lines.len())
}

/// What `play` should give when the first answer is always picked.
fn walk(lines: &[Line], world: &mut World) -> String {
    let (mut at, mut shown) = (0, Vec::new());
    let holds =
        |test: &Option<Clause>, world: &mut World| test.iter().all(|it| it.walk(world) != 0);
    while let Some(line) = lines.get(at) {
        at += match line {
            Line::Text(test, skip) if holds(test, world) => {
                shown.push(format!("t{at}"));
                skip.unwrap_or(1)
            }
            Line::Text(..) => 1,
            Line::Choice(answers) => {
                let open =
                    Vec::from_iter((0..answers.len()).filter(|&n| holds(&answers[n].0, world)));
                let texts = Vec::from_iter(open.iter().map(|n| format!("a{n}")));
                shown.extend(open.first().map(|_| format!("[{}]", texts.join("|"))));
                open.first().and_then(|&n| answers[n].1).unwrap_or(1)
            }
            Line::Branch(test, a, b) => *(if test.walk(world) != 0 { a } else { b }),
            Line::Assign(name, sign, value) => {
                let value = join(sign, world.get(name), value.walk(world));
                world.set(name, value);
                1
            }
        };
    }
    format!("{} End(Decline)", shown.join(" "))
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_set_has_the_value_of_its_tree(clause in clause(), mut world in world()) {
        let tree = block(&clause.write());
        let value = Library::default().evaluate(Form::Set, root(&tree), &mut world);
        prop_assert_eq!(value, clause.walk(&mut world), "{}", tree.text());
    }

    #[test]
    fn a_goal_holds_when_its_set_does(clause in clause(), mut world in world()) {
        let tree = block(&clause.write());
        let holds = clause.walk(&mut world) != 0;
        let mut leaf = |goal: &Goal| match *goal {
            Goal::Test(ref test) => {
                test.values.allow(test.names.iter().fold(0, |sum, it| join("+", sum, world.get(&it.0))))
            }
            Goal::Opaque { line, holds, .. } => {
                (Library::default().evaluate(Form::Clause, tree.node(line), &mut world) != 0) == holds
            }
            _ => unreachable!("groups are no leaves"),
        };
        let goal = Goal::parse(root(&tree));
        prop_assert_eq!(goal.holds(&mut leaf), holds, "{}", tree.text());
        prop_assert_eq!(goal.negated().holds(&mut leaf), !holds);
    }

    #[test]
    fn a_conversation_plays_as_its_tree_reads(lines in prop::collection::vec(line(), 1..8), world in world()) {
        let (text, mut played, mut walked) = (write(&lines), world.clone(), world);
        prop_assert_eq!(play(&text, &[0; 8], &mut played), walk(&lines, &mut walked), "{}", text);
        prop_assert_eq!(played, walked);
    }
}
