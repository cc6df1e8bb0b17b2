//! What lies on top of a page: form fields, comments and markup.

use hayro::hayro_interpret::RectExt;
use hayro::hayro_syntax::object::{self, Array, Dict, Name, Object, Stream};
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::Rect;

use super::{decode, text_at};

const HIDDEN_OR_NO_VIEW: u32 = 1 << 1 | 1 << 5;
const MULTILINE: u32 = 1 << 12;
const PASSWORD: u32 = 1 << 13;
const PUSH_BUTTON: u32 = 1 << 16;

pub(crate) struct Annotation<'a> {
    /// Its place in the page's list.
    pub index: usize,
    pub entries: Dict<'a>,
    /// The PDF's name for its kind, such as `StrikeOut`.
    pub subtype: String,
    /// In the page's own coordinates, as are all its positions.
    pub rect: Rect,
    pub is_hidden: bool,
    pub value: Option<Value>,
    /// Its value is not in its appearance, so some viewers show it and others do not.
    pub is_disputed: bool,
    /// How the file draws it, unless it leaves that to the viewer.
    pub appearance: Option<Stream<'a>>,
}

/// What a form field or a text box shows.
pub(crate) enum Value {
    Text { text: String, is_multiline: bool },
    Tick(bool),
}

impl Value {
    pub fn text(&self) -> &str {
        match self {
            Self::Text { text, .. } => text,
            Self::Tick(true) => "☒",
            Self::Tick(false) => "☐",
        }
    }
}

/// `redraws_fields` is the form's request that viewers ignore how its fields were last drawn.
pub(super) fn of<'a>(page: &Page<'a>, redraws_fields: bool) -> Vec<Annotation<'a>> {
    let Some(list) = page.raw().get::<Array>("Annots") else { return Vec::new() };
    let mut annotations = Vec::new();
    for (index, item) in list.raw_iter().enumerate() {
        let entries = match item {
            object::MaybeRef::Ref(id) => page.xref().get::<Dict>(id.into()),
            object::MaybeRef::NotRef(object) => object.into_dict(),
        };
        annotations.extend(entries.and_then(|it| Annotation::new(index, it, redraws_fields)));
    }
    annotations
}

impl<'a> Annotation<'a> {
    fn new(index: usize, entries: Dict<'a>, redraws_fields: bool) -> Option<Self> {
        let subtype = entries.get::<Name>("Subtype")?.as_str().to_owned();
        let value = match subtype.as_str() {
            "Widget" => field_value(&entries),
            "FreeText" => {
                text_at(&entries, "Contents").map(|text| Value::Text { text, is_multiline: true })
            }
            _ => None,
        };
        let appearance = appearance(&entries);
        let is_stale = match (subtype.as_str(), &value, &appearance) {
            ("Widget", Some(Value::Text { text, .. }), Some(stream)) => {
                redraws_fields || !text.is_empty() && !can_show_text(stream)
            }
            // The interpreter would paint it solid, over the words that it marks.
            ("Highlight", ..) => entries.contains_key("BM"),
            _ => false,
        };
        Some(Self {
            index,
            rect: entries.get::<object::Rect>("Rect")?.to_kurbo().abs(),
            is_hidden: entries.get::<u32>("F").unwrap_or_default() & HIDDEN_OR_NO_VIEW != 0,
            appearance: appearance.filter(|_| !is_stale),
            is_disputed: is_stale && !redraws_fields && value.is_some(),
            subtype,
            value,
            entries,
        })
    }

    /// Whether it is too small to hold words, as a tick or the icon of a note is.
    pub fn is_icon(&self) -> bool {
        self.rect.size().max_side() < 40.0
    }

    pub fn author(&self) -> Option<String> {
        text_at(&self.entries, "T")
    }

    pub fn comment(&self) -> Option<String> {
        text_at(&self.entries, "Contents")
    }

    pub fn numbers(&self, key: &str) -> Vec<f64> {
        self.entries.get(key).unwrap_or_default()
    }

    /// The stretches of text that a highlight or a strike marks.
    pub fn stretches(&self) -> Vec<Rect> {
        let corners = self.numbers("QuadPoints");
        let bounds = |quad: &[f64; 8]| {
            Rect::new(quad[0], quad[1], quad[2], quad[3])
                .abs()
                .union(Rect::new(quad[4], quad[5], quad[6], quad[7]).abs())
        };
        match corners.as_chunks().0 {
            [] => vec![self.rect],
            quads => quads.iter().map(bounds).collect(),
        }
    }

    /// Whether a script formats the field, so that `1200` may be shown as `$1,200.00`.
    pub(super) fn is_formatted(&self) -> bool {
        let actions = inherited(&self.entries, "AA").and_then(Object::into_dict);
        actions.is_some_and(|actions| actions.contains_key("F"))
    }

    /// Whether it is a list, which shows the options that were not chosen too.
    pub(super) fn is_list(&self) -> bool {
        const DROP_DOWN: u32 = 1 << 17;
        inherited(&self.entries, "Opt").is_some() && field_flags(&self.entries) & DROP_DOWN == 0
    }
}

fn appearance<'a>(entries: &Dict<'a>) -> Option<Stream<'a>> {
    match entries.get::<Dict>("AP")?.get::<Object>("N")? {
        Object::Stream(stream) => Some(stream),
        Object::Dict(states) => states.get(entries.get::<Name>("AS")?),
        _ => None,
    }
}

/// Programs that fill in a form often leave the empty field's appearance, or one without its font.
fn can_show_text(appearance: &Stream<'_>) -> bool {
    let resources = appearance.dict().get::<Dict>("Resources").unwrap_or_default();
    let shows_text = |content: &[u8]| content.windows(2).any(|it| it.eq_ignore_ascii_case(b"Tj"));
    resources.contains_key("Font") && appearance.decoded().is_ok_and(|it| shows_text(&it))
}

/// An entry of a field, or of the nearest group of fields above it that has one.
fn inherited<'a>(field: &Dict<'a>, key: &str) -> Option<Object<'a>> {
    let family = std::iter::successors(Some(field.clone()), |field| field.get("Parent"));
    // Parents may form a loop.
    family.take(32).find_map(|field| field.get(key))
}

fn field_flags(field: &Dict<'_>) -> u32 {
    inherited(field, "Ff").and_then(Object::into_i32).unwrap_or_default() as u32
}

fn field_value(field: &Dict<'_>) -> Option<Value> {
    let flags = field_flags(field);
    let value = inherited(field, "V");
    let text = match inherited(field, "FT")?.into_name()?.as_str() {
        "Btn" if flags & PUSH_BUTTON != 0 => return None,
        "Btn" => return Some(Value::Tick(is_ticked(field, value.and_then(Object::into_name)))),
        "Tx" if flags & PASSWORD != 0 => "•".repeat(strings(value?).concat().chars().count()),
        "Tx" => strings(value?).concat(),
        "Ch" => {
            let chosen = strings(value?).into_iter().map(|code| option_label(field, code));
            chosen.collect::<Vec<_>>().join(", ")
        }
        _ => return None,
    };
    Some(Value::Text { text, is_multiline: flags & MULTILINE != 0 })
}

fn is_ticked(field: &Dict<'_>, value: Option<Name<'_>>) -> bool {
    if let Some(state) = field.get::<Name>("AS") {
        return state.as_str() != "Off";
    }
    // The buttons of a group share one value, which names the state of the chosen one.
    let states = field.get::<Dict>("AP").and_then(|looks| looks.get::<Dict>("N"));
    value.is_some_and(|value| {
        value.as_str() != "Off" && states.is_none_or(|states| states.contains_key(value))
    })
}

/// An option may be stored as a code, and shown as other words.
fn option_label(field: &Dict<'_>, code: String) -> String {
    let Some(options) = inherited(field, "Opt").and_then(Object::into_array) else { return code };
    let mut options = options.iter::<Object>().map(strings);
    options.find(|option| option.first() == Some(&code)).and_then(|mut it| it.pop()).unwrap_or(code)
}

fn strings(value: Object<'_>) -> Vec<String> {
    let one = |value: Object<'_>| match value {
        Object::String(text) => Some(decode(text.as_bytes())),
        Object::Name(name) => Some(name.as_str().to_owned()),
        Object::Number(number) => Some(number.as_f64().to_string()),
        Object::Stream(stream) => Some(decode(&stream.decoded().ok()?)),
        _ => None,
    };
    match value {
        Object::Array(values) => values.iter::<Object>().filter_map(one).collect(),
        value => one(value).into_iter().collect(),
    }
}
