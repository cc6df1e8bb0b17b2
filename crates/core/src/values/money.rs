//! Currencies, and amounts that have one.

use std::fmt;
use std::ops::Mul;

use areaway_terms::{disambiguate_printed, parse_currency, parse_money};

use crate::{Decimal, Result, refuse};

/// A currency, by its ISO 4217 code. It is also read from `eur`, `€` or `euros`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Currency([u8; 3]);

impl Currency {
    /// Also how the coercer knows a currency. The parentheses tell it from an author's own
    /// pattern for three letters.
    pub(crate) const PATTERN: &str = "^([A-Z]){3}$";

    /// The code, such as `EUR`.
    pub fn as_str(&self) -> &str {
        std::str::from_utf8(&self.0).expect("it was made from text")
    }

    /// A code that has been stored stays readable when the standard drops it.
    pub(crate) fn from_code(code: &str) -> Option<Self> {
        code.as_bytes().try_into().ok().map(Self)
    }

    /// How many places its amounts have: 2 for cents, and none for yen.
    pub fn places(self) -> u32 {
        areaway_terms::decimal_places(self.as_str()).unwrap_or(2).into()
    }
}

super::as_text!(Currency, { "type": "string", "pattern": Currency::PATTERN });

impl std::str::FromStr for Currency {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let currency = parse_currency(text).ok().and_then(Self::from_code);
        currency.ok_or("must be the ISO 4217 code of a currency, such as EUR or USD")
    }
}

impl fmt::Display for Currency {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Currency {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// An amount with its currency, for inputs, results and sums.
///
/// In JSON it is text such as `"1200.50 EUR"`, and it is also read from `€1,200.50` and the like.
/// A list keeps the two parts in a field each, so that amounts can be filtered and added up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Money {
    /// How much.
    pub amount: Decimal,
    /// Of what.
    pub currency: Currency,
}

impl Money {
    /// This amount of that currency.
    pub fn new(amount: impl Into<Decimal>, currency: Currency) -> Self {
        Self { amount: amount.into(), currency }
    }

    /// The sum, or a refusal if the currencies differ.
    pub fn plus(self, other: Self) -> Result<Self> {
        if self.currency != other.currency {
            refuse!(
                "Amounts in {} and {} cannot be combined. Give them in one currency.",
                self.currency,
                other.currency
            );
        }
        Ok(Self::new(self.amount + other.amount, self.currency))
    }

    /// The difference, or a refusal if the currencies differ.
    pub fn minus(self, other: Self) -> Result<Self> {
        self.plus(Self::new(-other.amount, other.currency))
    }

    /// Rounded to what can be paid in its currency, a half away from zero.
    pub fn round(self) -> Self {
        Self::new(self.amount.round(self.currency.places()), self.currency)
    }
}

impl<Factor: Into<Decimal>> Mul<Factor> for Money {
    type Output = Self;

    fn mul(self, factor: Factor) -> Self {
        Self::new(self.amount * factor.into(), self.currency)
    }
}

super::as_text!(Money, { "type": "string", "description": "Such as \"1200.50 EUR\"." });

impl std::str::FromStr for Money {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let written =
            parse_money(&disambiguate_printed(text), None).map_err(|why| why.to_string())?;
        let currency = written.currency.ok_or("must have a currency, as in \"1200.50 EUR\"")?;
        Ok(Self { amount: written.amount.parse()?, currency: currency.parse()? })
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.amount, self.currency)
    }
}

#[cfg(test)]
mod tests {
    use super::Money;

    fn money(text: &str) -> Money {
        text.parse().unwrap()
    }

    #[test]
    fn it_is_read_as_people_write_it_but_never_guessed() {
        for written in ["1200.5 eur", "€1,200.50", "1.200,50 €"] {
            assert_eq!(money(written).to_string(), "1200.50 EUR");
        }
        assert_eq!(money("-1.125 KWD").to_string(), "-1.125 KWD");
        for unclear in ["1200.50", "$5", "1.200 EUR", "€1.125", "1,125 KWD", "5 EUO"] {
            assert!(unclear.parse::<Money>().is_err(), "{unclear}");
        }
    }

    #[test]
    fn it_is_combined_only_within_one_currency() {
        assert_eq!((money("2.50 EUR") * 3).minus(money("1 EUR")).unwrap(), money("6.50 EUR"));
        assert!(money("1 EUR").plus(money("1 USD")).is_err());
        assert_eq!(money("10.50 JPY").round(), money("11 JPY"));
        assert_eq!(money("10.0050 EUR").round(), money("10.01 EUR"));
    }
}
