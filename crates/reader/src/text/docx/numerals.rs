//! The ways in which Word writes the number of a clause or a note.

/// Past this, letters and Roman numerals would run on for lines.
const LARGEST: usize = 3999;

/// `None` for a format that is not known.
pub(super) fn numeral(number: i64, format: &str) -> Option<String> {
    let count = usize::try_from(number).ok().filter(|count| (1..=LARGEST).contains(count));
    Some(match (format, count) {
        ("none" | "bullet", _) => String::new(),
        ("decimalZero", _) => format!("{number:02}"),
        ("decimal" | "decimalHalfWidth" | "decimalFullWidth", _) | (_, None) => number.to_string(),
        ("numberInDash", _) => format!("- {number} -"),
        ("lowerLetter", Some(count)) => repeated("abcdefghijklmnopqrstuvwxyz", count)?,
        ("russianLower", Some(count)) => repeated("абвгдежзиклмнопрстуфхцчшщыэюя", count)?,
        ("chicago", Some(count)) => repeated("*†‡§", count)?,
        ("lowerRoman", Some(count)) => roman(count),
        ("upperLetter", _) => numeral(number, "lowerLetter")?.to_uppercase(),
        ("russianUpper", _) => numeral(number, "russianLower")?.to_uppercase(),
        ("upperRoman", Some(count)) => roman(count).to_uppercase(),
        ("ordinal", Some(count)) => format!("{count}{}", ordinal_ending(count)),
        ("cardinalText", Some(count)) => in_words(count, CARDINALS, "y")?,
        ("ordinalText", Some(count)) => in_words(count, ORDINALS, "ieth")?,
        ("decimalEnclosedCircle" | "decimalEnclosedCircleChinese", Some(count)) => {
            nth("①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳", count).unwrap_or_else(|| count.to_string())
        }
        ("decimalEnclosedParen", _) => format!("({number})"),
        ("decimalEnclosedFullstop", _) => format!("{number}."),
        ("ideographTraditional", Some(count)) => nth("甲乙丙丁戊己庚辛壬癸", count)?,
        ("aiueo" | "aiueoFullWidth", Some(count)) => {
            nth("アイウエオカキクケコサシスセソタチツテト", count)?
        }
        ("iroha" | "irohaFullWidth", Some(count)) => {
            nth("イロハニホヘトチリヌルヲワカヨタレソツネ", count)?
        }
        ("ganada", Some(count)) => nth("가나다라마바사아자차카타파하", count)?,
        (
            "chineseCounting"
            | "chineseCountingThousand"
            | "japaneseCounting"
            | "taiwaneseCounting"
            | "taiwaneseCountingThousand",
            Some(count),
        ) => in_han(count)?,
        _ => return None,
    })
}

fn nth(signs: &str, count: usize) -> Option<String> {
    signs.chars().nth(count.checked_sub(1)?).map(String::from)
}

/// After z come aa and bb.
fn repeated(signs: &str, count: usize) -> Option<String> {
    let length = signs.chars().count();
    Some(nth(signs, (count - 1) % length + 1)?.repeat(count.div_ceil(length)))
}

fn roman(mut count: usize) -> String {
    let values = [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1];
    let mut text = String::new();
    for (value, letters) in values.into_iter().zip("m cm d cd c xc l xl x ix v iv i".split(' ')) {
        text += &letters.repeat(count / value);
        count %= value;
    }
    text
}

fn ordinal_ending(count: usize) -> &'static str {
    match (count % 100, count % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    }
}

const CARDINALS: &str = "One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve Thirteen \
                         Fourteen Fifteen Sixteen Seventeen Eighteen Nineteen";
const ORDINALS: &str = "First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth Eleventh \
                        Twelfth Thirteenth Fourteenth Fifteenth Sixteenth Seventeenth Eighteenth \
                        Nineteenth";
const TENS: &str = "Twent Thirt Fort Fift Sixt Sevent Eight Ninet";

/// In English, below 100.
fn in_words(count: usize, small: &str, ending_of_tens: &str) -> Option<String> {
    let word = |count: usize| small.split(' ').nth(count - 1);
    if count < 20 {
        return word(count).map(String::from);
    }
    let tens = TENS.split(' ').nth(count / 10 - 2)?;
    Some(match count % 10 {
        0 => format!("{tens}{ending_of_tens}"),
        ones => format!("{tens}y-{}", word(ones)?.to_lowercase()),
    })
}

/// Below 100.
fn in_han(count: usize) -> Option<String> {
    let digit = |digit| nth("一二三四五六七八九", digit);
    let ones = digit(count % 10).unwrap_or_default();
    Some(match count / 10 {
        0 => ones,
        1 => format!("十{ones}"),
        tens => format!("{}十{ones}", digit(tens)?),
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_written_as_word_writes_them() {
        for (number, format, expected) in [
            (28, "lowerLetter", Some("bb")),
            (49, "upperRoman", Some("XLIX")),
            (3, "decimalZero", Some("03")),
            (12, "ordinal", Some("12th")),
            (42, "cardinalText", Some("Forty-two")),
            (20, "ordinalText", Some("Twentieth")),
            (21, "chineseCounting", Some("二十一")),
            (0, "lowerRoman", Some("0")),
            (3, "thaiLetters", None),
        ] {
            assert_eq!(super::numeral(number, format).as_deref(), expected);
        }
    }
}
