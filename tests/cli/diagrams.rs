//! `wuzi convert` to pictures, and with `--transform`.

use resvg::tiny_skia::Pixmap;

use crate::records::notes;
use crate::support::{Sandbox, converse, refusal};

crate::tests![
    each_transform_moves_stones_labels_and_marks,
    a_png_has_its_stones_and_their_numbers,
    a_collection_gets_numbered_pictures_and_bad_options_are_refused,
];

fn each_transform_moves_stones_labels_and_marks() {
    let sandbox = Sandbox::new();
    // The stone is beside the top left corner, to its right.
    sandbox.write("game.sgf", "(;B[ba]LB[ba:A]TR[ba])");
    let images = [
        ("clockwise", "ob"),
        ("anticlockwise", "an"),
        ("half-turn", "no"),
        ("left-right", "na"),
        ("top-bottom", "bo"),
        ("clockwise,left-right", "ab"),
    ];
    for (how, at) in images {
        let convert = format!("convert game.sgf - --to sgf --transform {how}");
        let sgf = converse(&mut sandbox.wuzi(&convert), "");
        assert!(sgf.contains(&format!(";B[{at}]LB[{at}:A]TR[{at}]")), "{how}: {sgf}");
    }
}

fn a_png_has_its_stones_and_their_numbers() {
    let sandbox = Sandbox::new();
    let light_in_stone = |options: &str| {
        let crop = "--crop h8:i9 --style print --scale 1 --force";
        notes(&mut sandbox.wuzi(&format!("convert h9i8 board.png {crop} {options}")));
        let picture = Pixmap::load_png(sandbox.path("board.png")).unwrap();
        assert_eq!((picture.width(), picture.height()), (116, 116));
        let inside = (38..58).flat_map(|x| (18..38).map(move |y| (x, y)));
        inside.filter(|&(x, y)| picture.pixel(x, y).unwrap().red() > 128).count()
    };
    let [plain, one, longer] = ["--no-numbers", "", "--first-number 88"].map(light_in_stone);
    assert!(plain == 0 && one > 10 && longer > one, "{plain} {one} {longer}");
}

fn a_collection_gets_numbered_pictures_and_bad_options_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("two.sgf", "(;PB[Ann]PW[Bo];B[hh]C[first];W[ii]C[second])(;B[aa])");
    notes(&mut sandbox.wuzi("convert two.sgf out.svg --moves 1"));
    let [first, second] = ["out-1.svg", "out-2.svg"].map(|name| sandbox.read(name));
    assert!(first.contains(">Ann – Bo</text>") && first.contains(">first</text>"), "{first}");
    assert!(!first.contains("second") && !second.contains("Ann"));
    for (arguments, cause) in [
        ("two.sgf out.svg", "out-1.svg exists already"),
        ("two.sgf - --to svg", "choose it with --game"),
        ("h8 new.svg --crop a1:z9", "--crop"),
        ("h8i9 new.svg --from 3", "--from is past the last move"),
        ("two.sgf two.sgf --to svg --game 1 --force", "two.sgf is one of the inputs"),
        ("h8 new.sgf --style print", "need svg or png"),
        ("h8 new.sgf --transform sideways", "half-turn"),
    ] {
        refusal(&mut sandbox.wuzi(&format!("convert {arguments}")), cause);
    }
}
