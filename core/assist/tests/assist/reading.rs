use skywright_assist::{self as assist, Entry};
use skywright_campaign::Origin;

use crate::{Pictures, Writer};

impl Writer {
    fn hover(&self) -> String {
        assist::hover(self.cursor(), &Pictures)
            .map(|it| it.1)
            .unwrap_or_default()
    }
}

#[test]
fn a_hover_gives_what_a_writer_would_look_up() {
    let story = "event E\n\tset seen\nmission M\n\tto offer\n\t\thas ";
    let mut writer = Writer::new("");
    for (typed, expected) in [
        (
            "mission M\n\tsource Wi|ck",
            &[
                "- System: Lantern",
                "- Government: Lamplighters",
                "planets.txt of the game",
            ][..],
        ),
        (
            "shipyard S\n\tWr|en",
            &["![](<wren.png>)", "shields 1,200, hull 450"],
        ),
        (
            "outfitter S\n\t\"Flint| Gun\"",
            &["shields 48, hull 36", "range: 520"],
        ),
        (
            "outfit O\n\t\"energy gen|eration\" 1.5",
            &["<points a frame>", "1.5 points a frame: 90/s"],
        ),
        (
            "outfit O\n\tweapon\n\t\trel|oad 15",
            &["reload <frames>", "Default: 1.", "4 shots/s"],
        ),
        ("mission M\n\tname `<fir|st>`", &["The pilot's first name."]),
        (
            &format!("{story}se|en"),
            &["- Set by: event E", "- Read by: mission M"],
        ),
        (
            &format!("{story}\"Lamp Oil: do|ne\""),
            &["How often the mission Lamp Oil has been completed."],
        ),
        (
            &format!("{story}\"Lamp| Oil: done\""),
            &["mission **Lamp Oil**", "- From: Wick"],
        ),
        (
            "conversation C\n\tgoto e|nd\n\tlabel end\n\t`Bye.`",
            &["with 1 jump", "> Bye."],
        ),
    ] {
        let page = writer.types(typed).hover();
        assert!(
            expected.iter().all(|it| page.contains(it)),
            "{typed}\n{page}"
        );
    }
    assert_eq!(writer.types("mission M\n\tsource Nowh|ere").hover(), "");
}

#[test]
fn a_users_text_stays_text_in_markdown() {
    let writer = Writer::new("planet \"|[a](b)\"\n\tdescription \"<img src=x> **c** http://d\"");
    let page = writer.hover();
    assert!(
        page.starts_with(r"planet **\[a\]\(b\)**")
            && page.contains(r"> \<img src\=x\> \*\*c\*\* http\://d"),
        "{page}"
    );
}

#[test]
fn hints_give_seconds_and_the_room_that_is_left() {
    let text = "outfit O\n\tmass 3\n\t\"outfit space\" -4\n\tcooling .5\n\tweapon\n\t\tlifetime 90\nship Wren Mine\n\toutfits\n\t\tO 2\n";
    let writer = Writer::new(text);
    let hints = assist::hints(&writer.snapshot.universe, writer.file(), writer.all());
    let found = Vec::from_iter(
        hints
            .iter()
            .map(|it| (text[..it.offset].lines().count(), &*it.text)),
    );
    assert_eq!(
        found,
        [
            (4, "= 30/s"),
            (6, "= 1.5 s"),
            (8, "left: 122 outfit space, 20 weapon, 56 engine")
        ]
    );
}

#[test]
fn tokens_are_told_apart_by_their_place() {
    let text = "mission M # m\n\tsource Wick\n\tto offer\n\t\tor\n\t\t\tday > 2\n\ton offer\n\t\tconversation\n\t\t\t`Hi <first>!`\n\t\t\t\tgoto a\n";
    let writer = Writer::new(text);
    let found = assist::highlights(writer.file(), writer.all())
        .into_iter()
        .map(|it| format!("{}={:?}", &text[it.span.range()], it.style));
    assert_eq!(
        Vec::from_iter(found).join(" "),
        "mission=Keyword M=Object # m=Comment source=Key Wick=Object to=Key offer=Key or=Keyword day=Condition >=Operator 2=Number \
         on=Key offer=Key conversation=Key `Hi =Text <first>=Placeholder !`=Text goto=Keyword a=Label"
    );
}

const STORY: &str = "# One\n# Two\nmission M\n\tto offer\n\t\thas \"M: failed\"\n\ton offer\n\t\tconversation\n\t\t\tlabel a\n\t\t\t`x`\ncolor C 1 .5 2 0\n";

#[test]
fn a_file_has_an_outline_folds_lenses_and_swatches() {
    fn write(entries: &[Entry]) -> String {
        String::from_iter(
            entries
                .iter()
                .map(|it| format!("({}{})", it.name, write(&it.children))),
        )
    }
    let writer = Writer::new(STORY);
    assert_eq!(
        write(&assist::outline(writer.file())),
        "(M(to offer)(on offer(conversation(a))))(C)"
    );
    assert_eq!(
        Vec::from_iter(
            assist::folds(writer.file().tree())
                .into_iter()
                .map(|it| it.lines)
        ),
        [0..=1, 2..=8, 3..=4, 5..=8, 6..=8]
    );
    let lenses = assist::lenses(&writer.snapshot.index, writer.file());
    assert_eq!(
        Vec::from_iter(lenses.iter().map(|it| it.kind.title())),
        [
            "1 use",
            "Why is it not offered?",
            "Play from here",
            "Play this conversation",
            "Play from here"
        ]
    );
    let swatches = assist::swatches(writer.file());
    assert_eq!(
        Vec::from_iter(
            swatches
                .iter()
                .map(|it| (&STORY[it.span.range()], it.channels))
        ),
        [("1 .5 2", [1.0, 0.5, 1.0])]
    );
}

#[test]
fn a_search_takes_a_few_letters_and_a_kind() {
    let writer = Writer::new("fleet Wren\nship Wren \"Wren (Mine)\"\n");
    let first = |query| {
        assist::search(&writer.snapshot.index, query)
            .first()
            .map(|(_, it)| format!("{} {}", it.kind, it.name))
    };
    assert_eq!(
        ["Wren", "ship wre", "lstsp", "qqq"].map(|it| first(it).unwrap_or_default()),
        ["fleet Wren", "ship Wren", "system Last Spark", ""]
    );
}

#[test]
fn the_why_page_names_what_fails_and_the_way_there() {
    let writer = Writer::new(
        "mission Next\n\tsource Wick\n\tinvisible\n\tto offer\n\t\thas \"Lamp Oil: done\"\n",
    );
    let page = assist::why_page(
        &Origin::UsualStart.pilot(&writer.snapshot).unwrap(),
        "Next",
        &Pictures,
    )
    .unwrap();
    assert!(
        page.starts_with("# Next is not offered")
            && page.contains("- **Fails**: has \"Lamp Oil\\: done\""),
        "{page}"
    );
    assert!(
        page.split_once("## The shortest way found")
            .unwrap()
            .1
            .contains("Lamp Oil"),
        "{page}"
    );
}
