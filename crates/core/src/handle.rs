//! The handles: a handler's only road to data.

mod batches;
mod people;

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use jiff::{Timestamp, civil::Date, tz::TimeZone};
use ref_cast::{RefCastCustom, ref_cast_custom};

pub use self::batches::Savepoint;
use crate::actor::Rules;
use crate::effects::Effect;
use crate::rights::Power;
use crate::schema::json_size;
use crate::session::Session;
use crate::shares::Party;
use crate::{Caller, Content, Event, Job, Limits, Result, Service, refuse};

/// The mode of a read-only tool's handle.
pub enum Read {}
/// The mode of a handle that creates and changes records.
pub enum Write {}
/// The mode of a handle that also deletes records. Only a destructive tool has it.
pub enum Destroy {}

/// [`Write`] or [`Destroy`]. Only Areaway implements it.
#[diagnostic::on_unimplemented(
    message = "a read-only tool cannot write",
    label = "this needs a `Write` or `Destroy` handle",
    note = "if the tool writes, take `Area<Write>` and say `read_only = false`"
)]
pub trait CanWrite {}
impl CanWrite for Write {}
impl CanWrite for Destroy {}

/// [`Destroy`]. Only Areaway implements it.
#[diagnostic::on_unimplemented(
    message = "only a destructive tool can delete",
    label = "this needs a `Destroy` handle",
    note = "if the tool deletes, take `Area<Destroy>` and say `destructive = true`"
)]
pub trait CanDestroy: CanWrite {}
impl CanDestroy for Destroy {}

/// How the macros turn the gate's session into the handle that a function names.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a handle; use `Area<…>` or `Global<…>`")]
pub trait FromSession: Handle {
    /// What the handle's mode allows.
    const POWER: Power;
    /// The same session under this type.
    fn from_session(session: &mut Session) -> &mut Self;
}

macro_rules! handle {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(RefCastCustom)]
        #[repr(transparent)]
        pub struct $name<M>(#[trivial] PhantomData<fn() -> M>, Session);

        impl<M> $name<M> {
            #[ref_cast_custom]
            fn cast(session: &Session) -> &Self;
            #[ref_cast_custom]
            fn cast_mut(session: &mut Session) -> &mut Self;
        }

        impl<M> Handle for $name<M> {
            type Mode = M;

            fn session(&self) -> &Session {
                &self.1
            }

            fn session_mut(&mut self) -> &mut Session {
                &mut self.1
            }
        }

        handle!($name: Read, Write, Destroy);
        handle!($name: Destroy => Write, Write => Read);
    };
    ($name:ident: $($mode:ident),*) => {$(
        impl FromSession for $name<$mode> {
            const POWER: Power = Power::$mode;

            fn from_session(session: &mut Session) -> &mut Self {
                Self::cast_mut(session)
            }
        }
    )*};
    // A helper that takes the weaker handle can then be passed the stronger.
    ($name:ident: $($stronger:ident => $weaker:ident),*) => {$(
        impl Deref for $name<$stronger> {
            type Target = $name<$weaker>;

            fn deref(&self) -> &Self::Target {
                $name::cast(&self.1)
            }
        }

        impl DerefMut for $name<$stronger> {
            fn deref_mut(&mut self) -> &mut Self::Target {
                $name::cast_mut(&mut self.1)
            }
        }
    )*};
}

handle! {
    /// One area's data, in the call's transaction, for a caller whose membership the gate checked.
    Area
}
handle! {
    /// The data that belongs to no area, in the call's transaction.
    Global
}
handle! {
    /// A checked member of an area, with no database: the handle of a tool that calls an upstream.
    Remote
}
handle! {
    /// The server as a whole, for a caller whose operator role the gate checked. It reaches no
    /// area's records.
    Console
}

impl<M> Area<M> {
    /// The area's id.
    pub fn id(&self) -> uuid::Uuid {
        self.1.area.unwrap_or_default()
    }
}

/// What every handle can do. Only Areaway implements it.
pub trait Handle: Send + Sized {
    /// [`Read`], [`Write`] or [`Destroy`].
    type Mode;

    // These three are for Areaway's own engines, and keep others from implementing the trait.
    #[doc(hidden)]
    const RULES: Rules = Rules::Apply;
    #[doc(hidden)]
    fn session(&self) -> &Session;
    #[doc(hidden)]
    fn session_mut(&mut self) -> &mut Session;

    /// Who is calling. In a job or behind a link, whose call began it.
    fn caller(&self) -> &Caller {
        self.session().caller()
    }

    /// Whose shares this work counts against.
    fn party(&self) -> Party {
        self.session().party
    }

    /// When the transaction began.
    fn now(&self) -> Timestamp {
        self.session().now()
    }

    /// The date of [`now`](Self::now), in UTC.
    fn today(&self) -> Date {
        TimeZone::UTC.to_datetime(self.now()).date()
    }

    /// The operator's limits.
    fn limits(&self) -> &Limits {
        &self.session().settings().limits
    }

    /// How long audit events are kept, unless that is for good.
    fn audit_retention(&self) -> Option<jiff::SignedDuration> {
        self.session().settings().audit.retention()
    }

    /// How long a change can be undone, unless that is for good.
    fn undo_window(&self) -> Option<jiff::SignedDuration> {
        self.session().settings().audit.undo_window()
    }

    /// The address at which people reach this server, with no slash at the end.
    fn public_url(&self) -> &str {
        &self.session().shared.public_url
    }

    /// The same handle without the caller's row and field rules. The area still holds.
    ///
    /// Business rules need it, to see every row. A record read through it still shows the caller
    /// only what they may read, but what a handler copies out of one is its own to guard.
    fn unrestricted(&mut self) -> Unrestricted<'_, Self> {
        Unrestricted(self)
    }

    /// Runs each subscriber of the event within this transaction, and gives their answers.
    fn emit<'a, E: Event>(&'a mut self, event: &'a E) -> BoxFuture<'a, Result<Vec<E::Answer>>> {
        Box::pin(self.session_mut().emit(event))
    }

    /// Queues a job, which runs if this transaction commits.
    fn queue<J: Job>(&mut self, job: J) -> BoxFuture<'_, Result<()>>
    where
        Self::Mode: CanWrite,
    {
        self.queue_at(job, self.now())
    }

    /// Queues a job that runs no sooner than `time`.
    fn queue_at<J: Job>(&mut self, job: J, time: Timestamp) -> BoxFuture<'_, Result<()>>
    where
        Self::Mode: CanWrite,
    {
        Box::pin(self.session_mut().queue(job, time))
    }

    /// Gives the result of slow work, such as parsing a file, with no transaction open meanwhile.
    ///
    /// The first time it returns an error, which must be passed on with `?`. The gate then rolls
    /// back, does the work, and runs the handler again from its start; this time the result is
    /// there. `key` names the work, and includes whatever its result depends on.
    fn outside<T: Clone + Send + 'static>(
        &mut self,
        key: impl Into<String>,
        work: impl Future<Output = Result<T>> + Send + 'static,
    ) -> Result<T> {
        self.session_mut().outside(key.into(), work)
    }

    /// Has the handler run again shortly, until the call has taken `longest`. Pass the error on
    /// with `?`; once the time is up there is none, and the handler answers with what it has.
    fn wait_up_to(&mut self, longest: Duration) -> Result<()> {
        self.session_mut().wait_up_to(longest)
    }

    /// Adds a sentence to the `effects` of the result, and to what a person is asked to confirm.
    /// Use it for what the caller did not ask for or cannot see, such as an approval that ends.
    ///
    /// A yes covers these sentences and the values that are written, apart from times and new
    /// records' ids. So leave out what differs from run to run, such as the time.
    fn forewarn(&mut self, sentence: impl Into<String>) {
        self.session_mut().work.effects.add(Effect::Notice(sentence.into()));
    }

    /// As [`forewarn`](Self::forewarn), with advice that only the model gets, such as the tool
    /// which deals with the effect.
    fn forewarn_and_advise(&mut self, sentence: impl Into<String>, advice: impl Into<String>) {
        let effect = Effect::Advised { notice: sentence.into(), advice: advice.into() };
        self.session_mut().work.effects.add(effect);
    }

    /// As [`forewarn`](Self::forewarn), for an effect that must not happen without the person's
    /// yes. The handler goes on, and the gate then rolls back and asks, whichever tool was called.
    /// A job and an outsider's link are not held up, since they have nobody to ask.
    fn require_consent(&mut self, sentence: impl Into<String>)
    where
        Self::Mode: CanWrite,
    {
        self.session_mut().work.effects.add(Effect::NeedsConsent(sentence.into()));
    }

    /// Adds a content block, such as a picture, after the result's JSON. Text blocks together may
    /// take up to `result_bytes`, and the others up to `media_bytes`.
    fn attach(&mut self, content: Content) -> Result<()> {
        let (key, limit) = if content.is_text() {
            ("result_bytes", self.limits().result_bytes)
        } else {
            ("media_bytes", self.limits().media_bytes)
        };
        let attached = &mut self.session_mut().work.attached;
        let alike = attached.iter().filter(|other| other.is_text() == content.is_text());
        if alike.map(json_size).sum::<usize>() + json_size(&content) > limit {
            refuse!(Limit, "The result would pass the size limit ({key} = {limit}).");
        }
        attached.push(content);
        Ok(())
    }

    /// Whether all of this will be rolled back, so that nothing outside may be touched.
    fn is_dry_run(&self) -> bool {
        self.session().is_rehearsal()
    }

    /// A linked service, such as file storage.
    fn service<S: Service>(&self) -> Result<Arc<S>> {
        self.session().shared.services.get()
    }
}

/// See [`Handle::unrestricted`].
pub struct Unrestricted<'a, H>(&'a mut H);

impl<H: Handle> Handle for Unrestricted<'_, H> {
    type Mode = H::Mode;

    const RULES: Rules = Rules::Skip;

    fn session(&self) -> &Session {
        self.0.session()
    }

    fn session_mut(&mut self) -> &mut Session {
        self.0.session_mut()
    }
}
