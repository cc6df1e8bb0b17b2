//! Dates, periods and amounts as people write them: found in running text, or parsed alone.

mod currency;
pub(crate) mod date;
pub(crate) mod money;
pub(crate) mod period;

pub use self::{
    currency::{decimal_places, parse_currency},
    date::parse_date,
    money::{WrittenMoney, disambiguate_printed, parse_money, parse_number},
    period::parse_period,
};

/// Why a value was not understood. `Display` says how to write it, and never repeats it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// Not a [`Key`](crate::Key).
    #[error("not a kind of term; use one of {}", crate::Key::ALL.map(crate::Key::as_str).join(", "))]
    NotAKey,
    /// Not one day of the calendar.
    #[error("not a date; write it as YYYY-MM-DD")]
    NotADate,
    /// Such as `03/04/2027`.
    #[error("the day and month could be either way round; write the date as YYYY-MM-DD")]
    AmbiguousDate,
    /// Not a length of time.
    #[error("not a period; write a number of days, weeks, months or years, such as `90 days`")]
    NotAPeriod,
    /// Such as `thirty (60) days`.
    #[error("the words and the figures give different numbers; write only one of them")]
    Contradictory,
    /// Such as `10 business days`.
    #[error("business days depend on local holidays; give the period in calendar days")]
    BusinessDays,
    /// Not one amount of money.
    #[error("not an amount of money; write it like `1200.50 EUR`")]
    NotMoney,
    /// Not one number.
    #[error("not a number; write it like `1200.50`")]
    NotANumber,
    /// Such as `1.200`.
    #[error(
        "the separator could mark thousands or decimals; leave it out, as in `1200`, or give two \
         or four decimals, as in `1.20`"
    )]
    AmbiguousAmount,
    /// Such as `EUO`.
    #[error("not a currency; give its ISO 4217 code, such as EUR or USD")]
    NotACurrency,
    /// Such as `$`, where nothing says which dollar.
    #[error("several currencies have this sign; give the code, such as USD or CAD")]
    AmbiguousCurrency,
    /// Such as `€100 USD`.
    #[error("two different currencies are named; keep one")]
    TwoCurrencies,
}
