//! Signatures: an envelope takes one version, as a PDF, to its signers and files the signed copy.
//!
//! People sign, never the model. A signer's link is minted by the job that mails it, and so is in
//! no result, job or audit event. This is a simple electronic signature, not a qualified one.

mod conversion;
mod delivery;
mod envelope;
mod examples;
mod filing;
mod follow_up;
mod hand_over;
mod imported;
mod locks;
mod members;
mod name;
mod notices;
mod page_images;
mod pages;
mod progress;
mod record;
mod send;
mod sent;
mod signed;
mod signing;
mod signings;
mod staff_page;
mod status;

/// For Areaway's own domains. Not a stable interface.
#[doc(hidden)]
pub mod host {
    pub use crate::imported::record_imported;
}

areaway_core::domain! {
    name: "signatures",
    uses: [areaway_approvals, areaway_cards, areaway_contacts, areaway_documents, areaway_search],
    migrations: [
        "0001_signatures",
        "0002_signed_cards",
        "0003_member_signers",
        "0004_column_contents",
        "0005_converted_pdfs",
    ],
}

areaway_core::scope!("signatures:send", "Email documents to other people for signature");
