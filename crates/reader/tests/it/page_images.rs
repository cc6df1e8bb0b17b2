use std::io::Cursor;
use std::ops::Range;

use areaway_reader::{PageSize, Reader, Source, Unreadable};

use crate::sheet::{Sheet, appearance, at, stream, unicode_at, utf16};
use crate::{fixture, patient, reason};

struct Image {
    size: PageSize,
    channels: usize,
    samples: Vec<u8>,
}

impl Image {
    async fn of(pdf: &[u8], page: u32) -> Self {
        let file = Reader::new(patient()).draw(Source::Bytes(pdf), page).await.unwrap();
        let mut decoder = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
        let mut samples = vec![0; decoder.output_buffer_size().unwrap()];
        let info = decoder.next_frame(&mut samples).unwrap();
        let size = PageSize { width: info.width as u16, height: info.height as u16 };
        Self { size, channels: info.color_type.samples(), samples }
    }

    /// The pixels of a part of a letter-sized page, in its own coordinates, that are not pale.
    fn ink(&self, across: Range<usize>, up: Range<usize>) -> Vec<bool> {
        let width = usize::from(self.size.width);
        let pixel = |points: usize| points * width / 612;
        let mut ink = Vec::new();
        for y in pixel(792 - up.end)..pixel(792 - up.start) {
            for x in pixel(across.start)..pixel(across.end) {
                let colour = &self.samples[(y * width + x) * self.channels..][..self.channels];
                ink.push(colour.iter().any(|&sample| sample < 128));
            }
        }
        ink
    }
}

async fn ink_of(sheet: Sheet) -> Vec<bool> {
    Image::of(&sheet.bytes(), 1).await.ink(200..350, 695..712)
}

async fn verdict(pdf: &[u8]) -> Result<(), Unreadable> {
    Reader::new(patient()).check_drawable(Source::Bytes(pdf)).await.map_err(reason)
}

#[tokio::test]
async fn a_page_is_drawn_at_its_stated_size_and_the_way_up_that_it_is_shown() {
    let pdf = fixture("compact.pdf");
    let sizes = Reader::new(patient()).page_sizes(Source::Bytes(&pdf)).await.unwrap();
    assert_eq!(sizes, [Image::of(&pdf, 1).await.size, Image::of(&pdf, 2).await.size]);
    assert!(sizes[0].width < sizes[0].height && sizes[1].width > sizes[1].height, "{sizes:?}");
    let beyond = Reader::new(patient()).draw(Source::Bytes(&pdf), 3).await.unwrap_err();
    assert_eq!(reason(beyond), Unreadable::Undrawable { page: 3 });
}

#[tokio::test]
async fn values_and_markup_are_drawn_though_the_file_leaves_that_to_the_viewer() {
    assert!(!ink_of(Sheet::new("")).await.contains(&true));
    let mut looks = Vec::new();
    for entries in [
        format!("/Widget /FT /Tx /V <FEFF{}>", utf16("Иванов")),
        format!("/Widget /FT /Tx /V <FEFF{}>", utf16("王小明")),
        "/Widget /FT /Btn /AS /Off".into(),
        "/Widget /FT /Btn /AS /Yes".into(),
        "/FreeText /Contents (Typed)".into(),
        "/StrikeOut".into(),
        "/Highlight".into(),
        "/Ink /InkList [[200 695 350 712]]".into(),
    ] {
        let annotation = format!("<< /Rect [200 695 350 712] /Subtype {entries} >>");
        let ink = ink_of(Sheet::new("").annotations(&annotation)).await;
        assert!(ink.contains(&true) && !looks.contains(&ink), "{entries}");
        looks.push(ink);
    }
}

#[tokio::test]
async fn a_stale_look_gives_way_to_the_value_when_the_form_asks() {
    let field = |more: &str| {
        let field =
            format!("<< /Subtype /Widget /Rect [200 695 350 712] /FT /Tx /V (900) {more} >>");
        let old = appearance(&at(2, 5, "100"));
        Sheet::new("").annotations(&field).object(old)
    };
    let fresh = ink_of(field("")).await;
    let stale = field("/AP << /N 6 0 R >>");
    assert!(ink_of(stale.clone()).await != fresh);
    assert!(ink_of(stale.catalog("/AcroForm << /NeedAppearances true >>")).await == fresh);
}

#[tokio::test]
async fn a_font_that_is_not_embedded_is_replaced_by_one_with_its_letters() {
    for text in ["Łódź", "Иванов", "契約"] {
        assert!(ink_of(Sheet::new(unicode_at(200, 700, text))).await.contains(&true), "{text}");
    }
}

#[tokio::test]
async fn the_first_page_that_cannot_be_drawn_is_named() {
    for name in ["supply.pdf", "scanned.pdf", "restricted.pdf"] {
        assert_eq!(verdict(&fixture(name)).await, Ok(()), "{name}");
    }
    let photo = "/Subtype /Image /Width 9 /Height 9 /BitsPerComponent 8 /ColorSpace /DeviceGray \
                 /Filter /DCTDecode";
    for content in ["200 0 0 200 72 400 cm /Photo Do".to_owned(), unicode_at(72, 700, "བོད")]
    {
        let sheet = Sheet::new(at(72, 700, "Fine"))
            .then(content)
            .resources("/XObject << /Photo 6 0 R >>")
            .object(stream(photo, "not a photo"));
        assert_eq!(verdict(&sheet.bytes()).await, Err(Unreadable::Undrawable { page: 2 }));
    }
}
