use std::fmt;

const PLACES: usize = 4;
const SCALE: i64 = 10_i64.pow(PLACES as u32);
const WHOLE_DIGITS: usize = 14;

/// An exact number for money, with up to 14 digits before the point and 4 after.
///
/// In JSON it is text: `"1200"` or `"1200.50"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Decimal(i64);

impl Decimal {
    /// Also how the coercer knows a decimal from other text.
    pub(crate) const PATTERN: &str = "^-?[0-9]+([.][0-9]+)?$";

    /// Nothing.
    pub const ZERO: Self = Self(0);

    /// The number that is stored as this many ten-thousandths.
    pub const fn from_scaled(units: i64) -> Self {
        Self(units)
    }

    /// The number in ten-thousandths, as it is stored.
    pub const fn scaled(self) -> i64 {
        self.0
    }
}

super::as_text!(Decimal, { "type": "string", "pattern": Decimal::PATTERN });

impl From<i32> for Decimal {
    fn from(whole: i32) -> Self {
        Self(i64::from(whole) * SCALE)
    }
}

impl std::str::FromStr for Decimal {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, "0"));
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
        if !is_digits(whole) || !is_digits(fraction) {
            return Err("must be a decimal such as \"1200.50\", with no separators or currency");
        }
        let (whole, fraction) = (whole.trim_start_matches('0'), fraction.trim_end_matches('0'));
        if whole.len() > WHOLE_DIGITS || fraction.len() > PLACES {
            return Err("must have at most 14 digits before the point and 4 after");
        }
        let units: i64 = format!("{whole}{fraction:0<PLACES$}").parse().expect("18 digits fit");
        Ok(Self(sign * units))
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let (whole, fraction) = ((self.0 / SCALE).abs(), (self.0 % SCALE).abs());
        match format!("{fraction:0PLACES$}").trim_end_matches('0') {
            "" => write!(f, "{sign}{whole}"),
            fraction => write!(f, "{sign}{whole}.{fraction:0<2}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Decimal;

    #[test]
    fn prints_what_it_read_in_one_form() {
        let cases = [
            ("1200", "1200"),
            (" 001200.500 ", "1200.50"),
            ("-0.0001", "-0.0001"),
            ("-0", "0"),
            ("99999999999999.9999", "99999999999999.9999"),
        ];
        for (written, printed) in cases {
            assert_eq!(written.parse::<Decimal>().unwrap().to_string(), printed);
        }
    }

    #[test]
    fn refuses_what_it_would_have_to_guess_or_round() {
        for written in ["1,200", "1 200", "$5", "1e3", "", "1.", "0.00001", "100000000000000"] {
            assert!(written.parse::<Decimal>().is_err(), "{written}");
        }
    }
}
