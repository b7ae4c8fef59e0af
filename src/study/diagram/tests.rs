use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::Event;

use super::*;
use crate::record::{self, ReadOptions};

fn svg(sgf: &str, numbers: Option<Numbers>, style: Style, crop: Crop) -> String {
    let record = &record::parse(sgf.as_bytes(), &ReadOptions::default()).unwrap().records[0];
    Diagram::of(record, &record.main_line(), Rows::Bottom, numbers).unwrap().svg(style, crop)
}

/// The texts as an XML reader finds them. It fails on any element that a diagram does not have.
fn texts(svg: &str) -> Vec<String> {
    let (mut reader, mut texts) = (Reader::from_str(svg), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) if tag.name().as_ref() == b"text" => {
                let content = reader.read_text(tag.name()).unwrap();
                assert!(!content.contains('<'), "{content}");
                texts.push(unescape(&content).unwrap().into_owned());
            }
            Event::Start(tag) | Event::Empty(tag) => {
                let known: [&[u8]; 5] = [b"svg", b"g", b"rect", b"circle", b"path"];
                assert!(known.contains(&tag.name().as_ref()), "{tag:?}");
            }
            Event::Eof => return texts,
            _ => {}
        }
    }
}

#[test]
fn names_labels_and_comments_stay_text() {
    let sgf = "(;PB[<script>a()</script>]PW[A & \"B\"]RE[W+];B[hh]LB[aa:<b>]C[\\]\\]>\u{1}五子])";
    let texts = texts(&svg(sgf, None, Style::Colour, Crop::Whole));
    assert_eq!(texts[30..], ["<b>", "<script>a()</script> – A & \"B\", 0-1", "]]> 五子"]);
}

#[test]
fn a_crop_and_a_first_number_choose_what_is_shown() {
    let (sgf, numbers) = ("(;B[aa];W[ba];B[ab];W[bb]TR[ab];B[ca])", Numbers { from: 2, first: 7 });
    let corners = Crop::Corners(Point::new(1, 1).unwrap(), Point::new(0, 0).unwrap());
    let shown = texts(&svg(sgf, Some(numbers), Style::Colour, corners));
    assert_eq!(shown, ["a", "b", "15", "14", "7", "8", "9"]);
    let round = texts(&svg(sgf, None, Style::Colour, Crop::Stones));
    assert_eq!(round, ["a", "b", "c", "d", "e", "15", "14", "13", "12"]);
}

#[test]
fn the_print_style_has_no_ink_but_black_and_white() {
    let numbers = Some(Numbers { from: 1, first: 1 });
    let svg = svg("(;B[hh];W[ii]LB[aa:A][hh:B]SQ[bb]C[Hm])", numbers, Style::Print, Crop::Whole);
    let inks = svg.split('#').skip(1).map(|rest| rest.split_once('"').unwrap().0);
    assert_eq!(Vec::from_iter(std::collections::BTreeSet::from_iter(inks)), ["000", "fff"]);
}
