//! Passwords: argon2id, off the async threads, a few at a time.

use std::sync::Arc;

use areaway_core::host::{Places, Seat};
use areaway_store::{Reach, Statement, Store, sql};
use areaway_web::Visitor;
use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher as _, PasswordVerifier as _};
use ipnet::IpNet;
use jiff::SignedDuration;
use tokio::sync::{Semaphore, SemaphorePermit};
use unicode_normalization::UnicodeNormalization as _;
use uuid::Uuid;

use super::revocation::end_access;
use crate::failure::Failure;
use crate::known_browsers::Familiarity;
use crate::tables::write;
use crate::throttle::{Pace, Throttle};

pub(super) const MIN_CHARS: usize = 12;
const MAX_CHARS: usize = 256;
/// Each takes 19 MiB and a core.
const HASHING: usize = 2;
const WAITING: usize = 32;
const WAITING_PER_NETWORK: usize = 16;
const WAITING_PER_OWNER: usize = 16;
const GUESSES: Throttle = Throttle {
    what: "wrong passwords for one account from your network",
    limit: 10,
    window: SignedDuration::from_mins(15),
};
/// For one account: once for the browsers that have signed in to it, and once for all others.
const ATTEMPTS: Pace = Pace { at_once: 10, longest_wait_seconds: 20 };

/// A password that was right when it was checked.
pub(super) struct Verified {
    pub(super) user: Uuid,
    hash: String,
}

impl Verified {
    /// Selects a row unless the password has been replaced since.
    pub(super) fn is_current(&self) -> Statement {
        let select = "SELECT user_id FROM oauth_passwords WHERE user_id = $1 AND hash = $2";
        sql!(select, self.user, &self.hash)
    }
}

pub(super) struct Passwords {
    store: Store,
    waiting: Semaphore,
    waiting_by_network: Places<IpNet>,
    /// An account's known browsers wait here instead.
    waiting_by_owner: Places<String>,
    /// One network and one account each use one of the hasher's turns at a time.
    hashing_by_network: Places<IpNet>,
    hashing_by_account: Places<String>,
    hasher: Hasher,
}

/// An attempt's place among those that are checked, or wait to be.
struct QueuePlace<'a> {
    _owner: Option<Seat<String>>,
    _network: Option<Seat<IpNet>>,
    _all: Option<SemaphorePermit<'a>>,
}

impl Passwords {
    pub(super) fn new(store: Store) -> Self {
        Self {
            store,
            waiting: Semaphore::new(WAITING),
            waiting_by_network: Places::new(WAITING_PER_NETWORK),
            waiting_by_owner: Places::new(WAITING_PER_OWNER),
            hashing_by_network: Places::new(1),
            hashing_by_account: Places::new(1),
            hasher: Hasher::new(),
        }
    }

    /// Checks a user's password. An unknown address takes the same steps and time.
    pub(super) async fn verify(
        &self,
        visitor: Visitor,
        familiarity: Familiarity,
        email: &str,
        user: Option<Uuid>,
        password: &str,
    ) -> Result<Option<Verified>, Failure> {
        // Strangers are counted apart from the owner's browsers, so that they cannot keep those out.
        let account = format!("{familiarity:?} {email}");
        let mut place = self.queue(visitor, familiarity, email)?;
        let known = self.stored(user.unwrap_or_default()).await?;
        // The hash is part of the key, so that a new password lifts every lock-out. Visitors whose
        // address is unknown cannot be told apart, so none of them may lock the others out.
        let guesser = visitor.network().map(|network| format!("{network} {known:?} {account}"));
        if let Some(guesser) = &guesser {
            GUESSES.admit(&self.store, guesser).await?;
        }
        let wait = ATTEMPTS.book(&self.store, &account).await?;
        if !wait.is_zero() {
            // Those who wait for one account must not fill the queue for all.
            drop(place);
            tokio::time::sleep(wait).await;
            place = self.queue(visitor, familiarity, email)?;
        }
        let network_turn = match visitor.network() {
            Some(network) => Some(self.hashing_by_network.take(network).await),
            None => None,
        };
        let account_turn = self.hashing_by_account.take(account).await;
        let matched = self.hasher.run(password, move |argon2, password| {
            // Held in here, so that hanging up does not free them early.
            let _turns = (network_turn, account_turn);
            let right = match known.as_deref().map(PasswordHash::new) {
                Some(Ok(known)) => argon2.verify_password(password, &known).is_ok(),
                _ => {
                    drop(std::hint::black_box(argon2.hash_password(password)));
                    false
                }
            };
            known.filter(|_| right)
        });
        let matched = matched.await?;
        drop(place);
        let Some((user, hash)) = user.zip(matched) else { return Ok(None) };
        if let Some(guesser) = &guesser {
            write(&self.store, [GUESSES.reset(guesser)]).await?;
        }
        Ok(Some(Verified { user, hash }))
    }

    /// The statements that set a password, and end all access that the user had.
    pub(super) async fn replacement(
        &self,
        user: Uuid,
        password: &str,
    ) -> Result<Vec<Statement>, Failure> {
        check_new(password)?;
        let hash = self.hasher.run(password, |argon2, password| argon2.hash_password(password));
        let hash = hash.await?.map_err(Failure::internal)?.to_string();
        let store = "INSERT INTO oauth_passwords (user_id, hash) VALUES ($1, $2)
                     ON CONFLICT (user_id) DO UPDATE SET hash = $2";
        let mut statements = vec![sql!(store, user, hash)];
        statements.extend(end_access(user));
        Ok(statements)
    }

    pub(super) async fn stored(&self, user: Uuid) -> Result<Option<String>, Failure> {
        let query = sql!("SELECT hash FROM oauth_passwords WHERE user_id = $1", user);
        Ok(self.store.read(Reach::NoArea).await?.one(query).await?.map(|(hash,)| hash))
    }

    fn queue(
        &self,
        visitor: Visitor,
        familiarity: Familiarity,
        email: &str,
    ) -> Result<QueuePlace<'_>, Failure> {
        let busy = |who: &str| {
            Failure::too_many(
                format!("Too many {who} signing in just now. Try again in a moment."),
                1,
            )
        };
        if familiarity == Familiarity::Known {
            let seat = self.waiting_by_owner.try_take(email.to_owned());
            let seat = seat.ok_or_else(|| busy("of your browsers are"))?;
            return Ok(QueuePlace { _owner: Some(seat), _network: None, _all: None });
        }
        let network = visitor.network().map(|network| {
            self.waiting_by_network
                .try_take(network)
                .ok_or_else(|| busy("people on your network are"))
        });
        Ok(QueuePlace {
            _owner: None,
            _network: network.transpose()?,
            _all: Some(self.waiting.try_acquire().map_err(|_| busy("people are"))?),
        })
    }
}

struct Hasher(Arc<Semaphore>);

impl Hasher {
    fn new() -> Self {
        Self(Arc::new(Semaphore::new(HASHING)))
    }

    async fn run<T: Send + 'static>(
        &self,
        password: &str,
        work: impl FnOnce(Argon2<'static>, &[u8]) -> T + Send + 'static,
    ) -> Result<T, Failure> {
        // Keyboards differ in how they compose the same letter.
        let password: String = password.nfkc().collect();
        let turn = self.0.clone().acquire_owned().await.map_err(Failure::internal)?;
        let task = tokio::task::spawn_blocking(move || {
            // Held in here, because a caller who hangs up does not stop the thread.
            let _turn = turn;
            work(Argon2::default(), password.as_bytes())
        });
        task.await.map_err(Failure::internal)
    }
}

pub(super) fn check_new(password: &str) -> Result<(), Failure> {
    if (MIN_CHARS..=MAX_CHARS).contains(&password.chars().count()) {
        return Ok(());
    }
    Err(Failure::request(format!("A password needs from {MIN_CHARS} to {MAX_CHARS} characters.")))
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;

    #[tokio::test]
    async fn hashing_leaves_the_runtime_free_and_keeps_its_turn_when_the_caller_hangs_up() {
        let hasher = Hasher::new();
        let (started, has_started) = tokio::sync::oneshot::channel();
        let (finish, told_to_finish) = channel::<()>();
        let runtime = std::thread::current().id();
        let work = hasher.run("", move |_, _| {
            assert_ne!(std::thread::current().id(), runtime);
            started.send(()).unwrap();
            told_to_finish.recv().ok();
        });
        tokio::select! {
            _ = work => panic!("the work ended unasked"),
            _ = has_started => {}
        }
        assert_eq!(hasher.0.available_permits(), HASHING - 1);
        drop(finish);
        assert!(hasher.0.acquire_many(HASHING as u32).await.is_ok());
    }
}
