use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::ParseError;

/// One suggestion, with its evidence.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Term {
    /// What is suggested.
    pub key: Key,
    /// The value, in the form that its [`Key`] describes.
    pub value: String,
    /// The words that the value came from: an exact substring of the page.
    pub quote: String,
    /// The page of the quote, from 1.
    pub page: usize,
}

/// A kind of term. It is written in camelCase, as in `effectiveDate`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Key {
    /// A company or person bound by the contract: `Harbour and Vale Ltd.`. Legal forms and `&` are
    /// given one spelling.
    Party,
    /// When it takes effect or, failing that, was made or signed: `2027-03-01`.
    EffectiveDate,
    /// The place whose law governs it: `New York`.
    Jurisdiction,
    /// How long it first runs: `2 years`.
    Term,
    /// The day that it says it ends: `2029-02-28`. Never worked out from the term.
    EndDate,
    /// The notice needed to stop it renewing or, failing that, to end it without cause: `90 days`.
    NoticePeriod,
    /// Whether it renews by itself: `true` or `false`.
    AutoRenewal,
    /// How long each renewal runs, if it renews by itself: `1 year`.
    RenewalTerm,
    /// Its total price or, failing that, its main fee or rent: `120000.50 USD`.
    Value,
}

impl Key {
    /// Every key.
    pub const ALL: [Self; 9] = [
        Self::Party,
        Self::EffectiveDate,
        Self::Jurisdiction,
        Self::Term,
        Self::EndDate,
        Self::NoticePeriod,
        Self::AutoRenewal,
        Self::RenewalTerm,
        Self::Value,
    ];

    /// The key as it is written.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Party => "party",
            Self::EffectiveDate => "effectiveDate",
            Self::Jurisdiction => "jurisdiction",
            Self::Term => "term",
            Self::EndDate => "endDate",
            Self::NoticePeriod => "noticePeriod",
            Self::AutoRenewal => "autoRenewal",
            Self::RenewalTerm => "renewalTerm",
            Self::Value => "value",
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

impl FromStr for Key {
    type Err = ParseError;

    /// Takes any letter case, and `effective_date` too.
    fn from_str(name: &str) -> Result<Self, ParseError> {
        let name = name.trim().replace('_', "");
        let named = |key: &Self| key.as_str().eq_ignore_ascii_case(&name);
        Self::ALL.into_iter().find(named).ok_or(ParseError::NotAKey)
    }
}
