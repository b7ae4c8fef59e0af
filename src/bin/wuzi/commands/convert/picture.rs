//! Records as SVG and PNG.

use std::io::{self, Write};
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{FontdbResolver, Resolvers, Tree, fontdb};
use wuzi::Notation;
use wuzi::diagram::{Crop, Diagram, Numbers, Style};
use wuzi::record::{self, Collection, Record};

const DEFAULT_SCALE: u8 = 2;

#[derive(Clone, Copy)]
pub enum Image {
    Svg,
    Png,
}

#[derive(clap::Args, Default, PartialEq)]
#[group(id = "picture")]
pub struct Options {
    /// Number the moves from move N on, and show the earlier ones as plain stones [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    from: Option<u16>,
    /// The number that the first numbered move shows [default: its own]
    #[arg(long, value_name = "N")]
    first_number: Option<u16>,
    /// Number no move
    #[arg(long, conflicts_with_all = ["from", "first_number"])]
    no_numbers: bool,
    /// Show a part of the board: auto for that round the stones, or two corners as in e5:k11
    #[arg(long, value_name = "PART")]
    crop: Option<String>,
    /// The inks [default: colour]
    #[arg(long, ignore_case = true)]
    style: Option<Inks>,
    /// Leave out the players, the event and the comment
    #[arg(long)]
    no_caption: bool,
    /// How large a PNG is, where 1 has 40 pixels from line to line [default: 2]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=8))]
    scale: Option<u8>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Inks {
    /// A wooden board
    #[value(alias = "color")]
    Colour,
    /// Black and white only
    Print,
}

impl Options {
    /// Draws the end of each sound record's main line. Several get numbered files.
    pub fn write(&self, read: &Collection, image: Image, out: &Path, force: bool) -> Result<()> {
        let records = read.records.iter().filter(|record| record.check_whole().is_ok());
        let draw = |record: &Record| {
            self.draw(record, Notation { rows: read.rows, size: record.header.size })
        };
        let drawings = records.map(draw).collect::<Result<Vec<_>>>();
        let drawings = drawings.with_context(|| format!("cannot write {}", out.display()))?;
        let mut files = drawings.into_iter().map(|svg| match image {
            Image::Svg => Ok(svg.into_bytes()),
            Image::Png => render(&svg, self.scale.unwrap_or(DEFAULT_SCALE)),
        });
        if out != Path::new("-") {
            return record::save_files(out, files, force);
        }
        ensure!(files.len() == 1, "a picture holds one game: choose it with --game");
        files.try_for_each(|file| Ok(io::stdout().write_all(&file?)?))
    }

    fn draw(&self, record: &Record, notation: Notation) -> Result<String> {
        let from = self.from.unwrap_or(1).into();
        let numbers = Numbers { from, first: self.first_number.map_or(from, usize::from) };
        let numbers = (!self.no_numbers).then_some(numbers);
        let diagram = Diagram::of(record, &record.main_line(), notation.rows, numbers)?;
        let has_numbers = diagram.stones.iter().any(|(.., number)| number.is_some());
        ensure!(has_numbers || self.from.is_none(), "--from is past the last move");
        let diagram = if self.no_caption { diagram.bare() } else { diagram };
        let style = if self.style == Some(Inks::Print) { Style::Print } else { Style::Colour };
        let svg = diagram.svg(style, self.crop(notation).context("--crop")?);
        if svg.contains(char::REPLACEMENT_CHARACTER) {
            record.check_text()?;
        }
        Ok(svg)
    }

    fn crop(&self, notation: Notation) -> Result<Crop> {
        let Some(text) = &self.crop else { return Ok(Crop::Whole) };
        match text.split_once([':', '-', ',']) {
            Some((one, other)) => Ok(Crop::Corners(notation.parse(one)?, notation.parse(other)?)),
            None if text.eq_ignore_ascii_case("auto") => Ok(Crop::Stones),
            None => bail!("expected auto, or two corners as in e5:k11"),
        }
    }
}

/// A font of our own draws the numbers on any machine. The system's add what it lacks, such as
/// Chinese.
static FONTS: LazyLock<FontdbResolver> = LazyLock::new(|| {
    FontdbResolver::new(|| {
        let mut fonts = fontdb::Database::new();
        fonts.load_font_data(dejavu::sans::regular().into());
        fonts.load_font_data(dejavu::sans::bold().into());
        fonts.load_system_fonts();
        fonts.set_sans_serif_family("DejaVu Sans");
        fonts
    })
});

fn render(svg: &str, scale: u8) -> Result<Vec<u8>> {
    let resolvers = Resolvers { font: &*FONTS, ..Resolvers::default() };
    let (tree, scale) = (Tree::from_str(svg, &Default::default(), &resolvers)?, f32::from(scale));
    let size = tree.size().to_int_size().scale_by(scale);
    let mut pixels =
        size.and_then(|it| Pixmap::new(it.width(), it.height())).context("it is too large")?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
    Ok(pixels.encode_png()?)
}
