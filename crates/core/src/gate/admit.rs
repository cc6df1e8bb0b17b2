//! The first steps, once for each request: token, rate limit, shares of requests, caller.

use std::sync::Arc;
use std::time::Duration;

use areaway_tokens::{Claims, Refusal};
use governor::clock::Clock;
use uuid::Uuid;

use super::Gate;
use super::attributes::{self, Provider};
use super::operation::Channel;
use crate::actor::{Actor, Member, Membership};
use crate::areas::Areas;
use crate::caller::Identity;
use crate::directory::standing::Standing;
use crate::registry::{Entry, Registry};
use crate::shared::Shared;
use crate::shares::Seat;
use crate::tool::{Scope, Through};
use crate::trace::Trace;
use crate::{Caller, Code, Error, Id, Role};

const RETRY_AFTER: Duration = Duration::from_secs(2);
/// The tools that no choice of toolsets removes, since a model starts with them.
pub(crate) const ALWAYS_LISTED: [&str; 2] = ["auth_whoami", "area_list"];

/// What the audit gives as the client of a call that a staff page made.
pub const PAGES_CLIENT: &str = "areaway-pages";

/// How a connection asks to be narrowed.
#[derive(Clone, Debug, Default)]
pub struct Narrowing {
    /// Only the tools of these domains.
    pub toolsets: Option<Vec<String>>,
    /// Only the tools that read.
    pub read_only: bool,
    /// Only the area with this id.
    pub area: Option<String>,
    /// How the model learns of the tools that are left.
    pub discovery: Discovery,
}

/// How a connection's model learns of its tools.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Discovery {
    /// They are all listed.
    #[default]
    Listing,
    /// It finds them with `tool_search`.
    Search,
}

/// A token that is good and within its rate limit. The database has not been asked yet.
pub struct Verified {
    claims: Arc<Claims>,
    toolsets: Option<Vec<String>>,
    read_only: bool,
    area: Option<Uuid>,
    discovery: Discovery,
    seat: Seat<String>,
    channel: Channel,
}

/// A request's places in its user's share and its area's.
#[derive(Debug)]
struct InProgress {
    _user: Seat<String>,
    _area: Option<Seat<Uuid>>,
}

/// A caller who has passed, with their highest role in any area that the connection reaches.
#[derive(Clone, Debug)]
pub struct Admitted {
    pub(super) caller: Caller,
    pub(super) toolsets: Option<Vec<String>>,
    pub(super) read_only: bool,
    pub(super) area: Option<Uuid>,
    pub(super) discovery: Discovery,
    /// The area that this request's call names, and the caller's role in it as the request began.
    pub(super) membership: Option<Membership>,
    /// The same for an area that a resource or a prompt has just looked up.
    pub(super) looked_up: Option<Membership>,
    pub(super) channel: Channel,
    /// Their role in each area, which is read only when a tool that some areas lack calls for it.
    roles: Vec<(Uuid, Role)>,
    /// The tools as they were offered when the request began.
    pub(super) registry: Registry,
    /// The trace that this request belongs to, which only the transport knows.
    pub trace: Option<Trace>,
    _in_progress: Arc<InProgress>,
}

impl Admitted {
    /// Who is calling.
    pub fn caller(&self) -> &Caller {
        &self.caller
    }

    /// How this connection finds its tools.
    pub fn discovery(&self) -> Discovery {
        self.discovery
    }

    /// Whether a call by this name can lead to another server, which alone reports progress.
    pub fn may_report_progress(&self, tool: &str) -> bool {
        self.discovery == Discovery::Search
            || self.registry.entry(tool).is_some_and(|entry| entry.tool.remote)
    }

    /// The same caller, to whom only read-only tools exist.
    pub fn only_reading(self) -> Self {
        Self { read_only: true, ..self }
    }

    pub(super) fn actor(&self) -> Actor {
        self.actor_with(self.membership)
    }

    fn actor_with(&self, on_arrival: Option<Membership>) -> Actor {
        Actor::Member(Member {
            caller: self.caller.with_role(None),
            narrowed_to: self.area,
            on_arrival,
        })
    }

    pub(super) async fn load_roles(&mut self, shared: &Shared) -> crate::Result<()> {
        self.roles = shared.directory.roles_of(self.caller.id().uuid()).await?;
        Ok(())
    }

    /// Their highest known role in those of these areas that the connection reaches.
    pub(super) fn role_among(&self, areas: &Areas) -> Option<Role> {
        let named = self.membership.and_then(|found| Some((found.area, found.role?)));
        let known = self.roles.iter().copied().chain(named);
        let counts = |area: Uuid| areas.contains(area) && self.area.is_none_or(|only| only == area);
        known.filter(|(area, _)| counts(*area)).map(|(_, role)| role).max()
    }

    /// Whether the tool is left once the connection has been narrowed.
    pub(super) fn includes(&self, entry: &Entry) -> bool {
        let tool = &entry.tool;
        if self.read_only && !tool.annotations.read_only {
            return false;
        }
        if let Scope::Console(_, Through::PageOnly) = tool.scope
            && self.channel != Channel::Page
        {
            return false;
        }
        if !entry.needs.iter().all(|needed| self.includes(needed)) {
            return false;
        }
        // The connection could not reach a new area.
        if self.area.is_some() && tool.self_service {
            return false;
        }
        let Some(toolsets) = &self.toolsets else { return true };
        toolsets.iter().any(|name| name == tool.domain.name) || ALWAYS_LISTED.contains(&&*tool.name)
    }
}

/// Why a request gets no further.
#[derive(Debug)]
pub enum Rejection {
    /// With the reason, for the log.
    InvalidToken(String),
    /// The provider or the database is down, with the cause for the log.
    Unavailable(String),
    /// The caller or their area has had its share.
    RateLimited {
        /// When another request may pass.
        retry_after: Duration,
        /// What the caller is told.
        message: String,
    },
    /// With what the caller is told.
    BadNarrowing(String),
    /// The token is valid, but signing in again would not help. With what the caller is told.
    Forbidden(String),
}

impl Gate {
    /// Checks all that can be checked before the request's body is read.
    pub async fn verify(&self, token: &str, narrowing: Narrowing) -> Result<Verified, Rejection> {
        let claims = self.claims_of(token).await.map_err(|refusal| match refusal {
            Refusal::Invalid(why) => Rejection::InvalidToken(why),
            Refusal::Unavailable(why) => Rejection::Unavailable(why),
        })?;
        // Before the database is asked, so that a flood costs it nothing.
        self.count_request(&claims.subject)?;
        let seat = self.seat_user(&claims.subject)?;
        let (toolsets, area) = self.narrow(&narrowing).map_err(Rejection::BadNarrowing)?;
        let is_excepted = |client| self.settings().confirm.except_clients.contains(client);
        let is_unattended =
            claims.is_unattended() || claims.client.as_ref().is_some_and(is_excepted);
        let channel = if is_unattended { Channel::Unattended } else { Channel::Client };
        Ok(Verified {
            claims,
            toolsets,
            read_only: narrowing.read_only,
            discovery: narrowing.discovery,
            area,
            seat,
            channel,
        })
    }

    /// Admits the person whose browser session has these claims, for all the calls of one page.
    #[areaway_macros::boxed]
    pub async fn admit_page(&self, claims: Claims) -> Result<Admitted, Rejection> {
        // Counted apart, so that a runaway assistant does not shut its person out.
        let counted_as = format!("page {}", claims.subject);
        self.count_request(&counted_as)?;
        let session = Verified {
            seat: self.seat_user(&counted_as)?,
            claims: Arc::new(claims),
            toolsets: None,
            read_only: false,
            area: None,
            discovery: Discovery::Listing,
            channel: Channel::Page,
        };
        self.admit(session, None).await
    }

    /// `named` is the area of the one call that will follow, if it is known by now.
    pub async fn admit(&self, token: Verified, named: Option<Uuid>) -> Result<Admitted, Rejection> {
        self.0.directory.check_groups(&token.claims).map_err(Rejection::Forbidden)?;
        let standing = self.0.directory.standing(&token.claims, token.area, named).await;
        self.admit_by(standing, token, named).await
    }

    /// Admits the caller of an earlier call, to read only, by an excerpt of their token's claims.
    pub(super) async fn admit_again(
        &self,
        excerpt: Claims,
        area: Option<Uuid>,
    ) -> Result<Admitted, Rejection> {
        // Counted apart, so that whoever holds a link cannot shut its caller out.
        let counted_as = format!("export {}", excerpt.subject);
        self.count_request(&counted_as)?;
        let token = Verified {
            seat: self.seat_user(&counted_as)?,
            claims: Arc::new(excerpt),
            toolsets: None,
            read_only: true,
            area,
            discovery: Discovery::Listing,
            channel: Channel::Client,
        };
        let standing = self.0.directory.standing_by_excerpt(&token.claims, area).await;
        self.admit_by(standing, token, area).await
    }

    async fn admit_by(
        &self,
        standing: crate::Result<Option<Arc<Standing>>>,
        token: Verified,
        named: Option<Uuid>,
    ) -> Result<Admitted, Rejection> {
        let Verified { claims, toolsets, read_only, area, discovery, seat, channel } = token;
        // The built-in provider has just found a page's session, and it has no token to revoke.
        let has_token = !(channel == Channel::Page && claims.built_in);
        let standing = match standing.map_err(|e| Rejection::Unavailable(e.to_string()))? {
            None => return Err(Rejection::InvalidToken("its user does not exist".into())),
            Some(standing) if standing.user.disabled => {
                return Err(Rejection::InvalidToken("its user is disabled".into()));
            }
            Some(standing) if has_token && standing.is_revoked(&claims) => {
                return Err(Rejection::InvalidToken("it has been revoked".into()));
            }
            Some(standing) if standing.is_client_blocked => {
                return Err(Rejection::InvalidToken("an operator has blocked its client".into()));
            }
            Some(standing) => standing,
        };
        let switches = self.0.switches.as_of(standing.switch_stamp, self.store()).await;
        let switches = switches.map_err(|error| Rejection::Unavailable(error.to_string()))?;
        let mut scopes = claims.scopes.clone();
        // No sign-in asks for these, or a provider that lacks them would shut everyone out of the
        // pages. A scope limits what an app may do for a person, and here the person is at work.
        if channel == Channel::Page && standing.operator_role.is_some() {
            scopes.extend(self.offered().operator_scopes());
        }
        let user = &standing.user;
        let membership = named.map(|area| Membership { area, role: standing.in_area });
        // Only members count, or a stranger could use up an area's share by naming it.
        let own_area = named.filter(|_| standing.in_area.is_some());
        let _area = own_area.map(|area| self.seat_area(area)).transpose()?;
        let _in_progress = Arc::new(InProgress { _user: seat, _area });
        let mapped = self.settings().attributes.iter();
        let mapped =
            mapped.filter_map(|(name, from)| Some((name.clone(), claims.get(from)?.clone())));
        // What the operator has set comes last, and so wins over a claim.
        let identity = Identity {
            user: Id::from_uuid(user.id),
            name: user.display_name(),
            email: user.email.clone(),
            client: claims.client.clone(),
            operator_role: standing.operator_role,
            switches,
            scopes,
            attributes: mapped.chain(standing.attributes.clone()).collect(),
            claims: Some(claims.clone()),
        };
        let mut caller = Caller { identity: Arc::new(identity), role: standing.highest, area };
        for provider in inventory::iter::<Provider>() {
            // Rules deny what rests on a missing attribute, but the caller should hear of a fault.
            let loaded = Box::pin(attributes::load(&self.0, provider, &caller)).await;
            let more = loaded.map_err(|error| {
                tracing::error!(provider = provider.name, %error, "attributes could not be loaded");
                Rejection::Unavailable("the caller's attributes could not be loaded".into())
            })?;
            Arc::make_mut(&mut caller.identity).attributes.extend(more);
        }
        let mut admitted = Admitted {
            caller,
            toolsets,
            read_only,
            area,
            discovery,
            membership,
            looked_up: None,
            channel,
            roles: Vec::new(),
            registry: self.offered(),
            trace: None,
            _in_progress,
        };
        // With no area named, a listing may follow.
        if named.is_none() && admitted.registry.linked().varies_by_area {
            let loaded = Box::pin(admitted.load_roles(&self.0)).await;
            loaded.map_err(|error| Rejection::Unavailable(error.to_string()))?;
        }
        Ok(admitted)
    }

    /// Both steps, for a caller who has no connection to narrow.
    #[areaway_macros::boxed]
    pub async fn admit_token(&self, token: &str) -> Result<Admitted, Rejection> {
        self.admit(self.verify(token, Narrowing::default()).await?, None).await
    }

    /// Who acts in a call's area, and their place in its share of requests unless they have one.
    ///
    /// A page, a resource or a prompt comes to its area only after it has been admitted. Without
    /// the membership, its work would count against none of that area's shares.
    pub(super) async fn actor_in(
        &self,
        admitted: &Admitted,
        area: Option<Uuid>,
    ) -> crate::Result<(Actor, Option<Seat<Uuid>>)> {
        let admitted_to = admitted.membership.map(|found| found.area);
        let Some(area) = area.filter(|area| Some(*area) != admitted_to) else {
            return Ok((admitted.actor(), None));
        };
        let user = admitted.caller.id().uuid();
        let role = match admitted.looked_up.filter(|found| found.area == area) {
            Some(found) => found.role,
            None => {
                let joined = Box::pin(self.0.directory.areas_of(user, Some(area))).await?;
                joined.first().map(|summary| summary.role)
            }
        };
        let actor = admitted.actor_with(Some(Membership { area, role }));
        // Only members count, or a stranger could use up an area's share by naming it.
        if role.is_none() {
            return Ok((actor, None));
        }
        match self.0.area_requests.try_take(area) {
            Some(seat) => Ok((actor, Some(seat))),
            None => Err(Error::refused_as(Code::Busy, self.area_is_busy())),
        }
    }

    fn count_request(&self, subject: &String) -> Result<(), Rejection> {
        let Some(limiter) = &self.0.limiter else { return Ok(()) };
        limiter.check_key(subject).map_err(|until| Rejection::RateLimited {
            retry_after: until.wait_time_from(limiter.clock().now()),
            message: format!(
                "Too many calls (rate_limit = {} a second). Wait, then try again.",
                self.settings().rate_limit
            ),
        })
    }

    fn seat_user(&self, subject: &str) -> Result<Seat<String>, Rejection> {
        let seat = self.0.user_requests.try_take(subject.to_owned());
        seat.ok_or_else(|| Rejection::RateLimited {
            retry_after: RETRY_AFTER,
            message: format!(
                "You have too many requests in progress (requests_per_user = {}). Wait for some \
                 to finish, then try again.",
                self.settings().limits.requests_per_user
            ),
        })
    }

    fn seat_area(&self, area: Uuid) -> Result<Seat<Uuid>, Rejection> {
        self.0.area_requests.try_take(area).ok_or_else(|| Rejection::RateLimited {
            retry_after: RETRY_AFTER,
            message: self.area_is_busy(),
        })
    }

    fn area_is_busy(&self) -> String {
        format!(
            "This area has too many requests in progress (requests_per_area = {}). Wait, then try \
             again.",
            self.settings().limits.requests_per_area
        )
    }

    fn narrow(&self, asked: &Narrowing) -> Result<(Option<Vec<String>>, Option<Uuid>), String> {
        let toolsets = asked.toolsets.as_ref().map(|names| {
            let real = self.offered().toolsets();
            let known =
                |name: &String| match real.iter().find(|r| r.eq_ignore_ascii_case(name.trim())) {
                    Some(real) => Ok((*real).to_owned()),
                    None => Err(format!("There is no toolset {name:?}. Use: {}.", real.join(", "))),
                };
            names.iter().map(known).collect()
        });
        let area = asked.area.as_ref().map(|id| {
            id.trim().parse().map_err(|_| "`area` must be an id from `area_list`.".to_owned())
        });
        Ok((toolsets.transpose()?, area.transpose()?))
    }
}
