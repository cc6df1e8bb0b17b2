//! Builds small PDFs from their source text.

/// A PDF of letter-sized pages. `/F1` is Helvetica, and `/F2` a font whose codes are Unicode's and
/// whose glyphs are half as wide as they are high. Neither is embedded.
#[derive(Default, Clone)]
pub struct Sheet {
    contents: Vec<String>,
    page: String,
    resources: String,
    catalog: String,
    objects: Vec<String>,
}

/// Instructions that show `text` in Helvetica at 12 points.
pub fn at(x: u32, y: u32, text: &str) -> String {
    format!("BT /F1 12 Tf {x} {y} Td ({text}) Tj ET\n")
}

/// The same for any script, from left to right.
pub fn unicode_at(x: u32, y: u32, text: &str) -> String {
    format!("BT /F2 12 Tf {x} {y} Td <{}> Tj ET\n", utf16(text))
}

pub fn utf16(text: &str) -> String {
    text.encode_utf16().map(|unit| format!("{unit:04X}")).collect()
}

/// Instructions that fill a rectangle with a picture of one shade, given in hexadecimal.
pub fn picture(shade: &str, [x, y, width, height]: [u32; 4]) -> String {
    format!(
        "q {width} 0 0 {height} {x} {y} cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID {shade}> EI Q\n"
    )
}

pub fn stream(entries: &str, content: &str) -> String {
    format!("<< {entries} /Length {} >>\nstream\n{content}\nendstream", content.len())
}

/// How a field of 150 by 17 points is drawn.
pub fn appearance(content: &str) -> String {
    stream("/Subtype /Form /BBox [0 0 150 17] /Resources << /Font << /F1 3 0 R >> >>", content)
}

impl Sheet {
    pub fn new(content: impl Into<String>) -> Self {
        Self::default().then(content)
    }

    /// Adds a page.
    pub fn then(mut self, content: impl Into<String>) -> Self {
        self.contents.push(content.into());
        self
    }

    /// Adds entries to every page.
    pub fn page(mut self, entries: &str) -> Self {
        self.page += entries;
        self
    }

    pub fn annotations(self, list: &str) -> Self {
        self.page(&format!("/Annots [{list}]"))
    }

    pub fn resources(mut self, entries: &str) -> Self {
        self.resources += entries;
        self
    }

    pub fn catalog(mut self, entries: &str) -> Self {
        self.catalog += entries;
        self
    }

    /// Adds an object. The first is `6 0 R`.
    pub fn object(mut self, source: impl Into<String>) -> Self {
        self.objects.push(source.into());
        self
    }

    pub fn bytes(&self) -> Vec<u8> {
        let first_page = 6 + self.objects.len();
        let count = self.contents.len();
        let kids: String = (0..count).map(|n| format!("{} 0 R ", first_page + 2 * n)).collect();
        let ranges: String = (0..=0xd7)
            .map(|high| format!("<{high:02X}00> <{high:02X}FF> <{high:02X}00>\n"))
            .collect();
        let unicode = format!(
            "begincmap 1 begincodespacerange <0000> <FFFF> endcodespacerange\n\
             216 beginbfrange\n{ranges}endbfrange endcmap"
        );
        let mut objects = vec![
            format!("<< /Type /Catalog /Pages 2 0 R {} >>", self.catalog),
            format!("<< /Type /Pages /Kids [{kids}] /Count {count} >>"),
            "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>".into(),
            "<< /Type /Font /Subtype /Type0 /BaseFont /Other /Encoding /Identity-H /ToUnicode 5 0 R \
             /DescendantFonts [<< /Type /Font /Subtype /CIDFontType2 /BaseFont /Other /DW 500 >>] >>"
                .into(),
            stream("", &unicode),
        ];
        objects.extend(self.objects.clone());
        for content in &self.contents {
            objects.push(format!(
                "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents {} 0 R \
                 /Resources << /Font << /F1 3 0 R /F2 4 0 R /F3 6 0 R >> {} >> {} >>",
                objects.len() + 2,
                self.resources,
                self.page
            ));
            objects.push(stream("", content));
        }
        let mut file = String::from("%PDF-1.7\n");
        let size = objects.len() + 1;
        let mut index = format!("xref\n0 {size}\n0000000000 65535 f \n");
        for (number, object) in (1..).zip(objects) {
            index += &format!("{:010} 00000 n \n", file.len());
            file += &format!("{number} 0 obj\n{object}\nendobj\n");
        }
        let start = file.len();
        format!("{file}{index}trailer << /Size {size} /Root 1 0 R >>\nstartxref\n{start}\n%%EOF\n")
            .into_bytes()
    }
}
