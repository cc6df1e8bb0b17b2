//! The states of an envelope and its signers, and how one leads to the next.

use areaway_lists::prelude::*;

#[choice]
pub(crate) enum EnvelopeStatus {
    Pending,
    Completed,
    Declined,
    Voided,
    Expired,
}

#[choice]
pub(crate) enum SignerStatus {
    Waiting,
    Pending,
    Signed,
    Declined,
    Skipped,
}

#[choice]
pub(crate) enum SigningOrder {
    Sequential,
    Parallel,
}

/// Where a pending envelope goes from here.
#[derive(Debug, PartialEq)]
pub(crate) enum Next {
    /// These signers get their link, and then it waits.
    Invite(Vec<usize>),
    /// Everyone has signed. It stays pending until the signed copy is filed, but cannot be stopped.
    File,
    Decline,
}

pub(crate) fn next(order: SigningOrder, signers: &[SignerStatus]) -> Next {
    if signers.contains(&SignerStatus::Declined) {
        return Next::Decline;
    }
    let unsigned: Vec<_> =
        (0..signers.len()).filter(|at| signers[*at] != SignerStatus::Signed).collect();
    let in_turn = match (&unsigned[..], order) {
        ([], _) => return Next::File,
        (all, SigningOrder::Sequential) => &all[..1],
        (all, SigningOrder::Parallel) => all,
    };
    Next::Invite(
        in_turn.iter().copied().filter(|at| signers[*at] == SignerStatus::Waiting).collect(),
    )
}

#[cfg(test)]
mod tests {
    use super::SignerStatus::*;
    use super::SigningOrder::*;
    use super::*;

    #[test]
    fn each_signer_is_invited_once_and_in_turn() {
        for (order, signers, expected) in [
            (Sequential, &[Waiting, Waiting][..], Next::Invite(vec![0])),
            (Sequential, &[Pending, Waiting], Next::Invite(vec![])),
            (Sequential, &[Signed, Waiting, Waiting], Next::Invite(vec![1])),
            (Sequential, &[Signed, Signed], Next::File),
            (Sequential, &[Signed, Declined, Waiting], Next::Decline),
            (Parallel, &[Waiting, Waiting], Next::Invite(vec![0, 1])),
            (Parallel, &[Pending, Signed], Next::Invite(vec![])),
            (Parallel, &[Signed, Signed], Next::File),
            (Parallel, &[Pending, Declined], Next::Decline),
        ] {
            assert_eq!(next(order, signers), expected, "{order} {signers:?}");
        }
    }
}
