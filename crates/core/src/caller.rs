//! Who is calling.

use std::sync::Arc;

use areaway_tokens::Claims;
use serde_json::{Map, Value as Json};
use uuid::Uuid;

use crate::switches::Switches;
use crate::{OperatorRole, Role, UserId};

/// Facts about a caller for access rules, from token claims and from providers.
pub type Attributes = Map<String, Json>;

/// The signed-in person for whom an assistant acts.
#[derive(Clone, Debug)]
pub struct Caller {
    pub(crate) identity: Arc<Identity>,
    pub(crate) role: Option<Role>,
    /// The area whose tool switches hold: that of the call, or else the connection's only one.
    pub(crate) area: Option<Uuid>,
}

#[derive(Clone, Debug)]
pub(crate) struct Identity {
    pub(crate) user: UserId,
    pub(crate) name: String,
    pub(crate) email: Option<String>,
    pub(crate) client: Option<String>,
    pub(crate) operator_role: Option<OperatorRole>,
    /// As they stood when the request arrived.
    pub(crate) switches: Arc<Switches>,
    pub(crate) scopes: Vec<String>,
    pub(crate) attributes: Attributes,
    /// What their token says, by which an export's link admits them again.
    pub(crate) claims: Option<Arc<Claims>>,
}

impl Caller {
    /// Someone acting without a token: through a job, a link or the command line.
    pub(crate) fn tokenless(user: UserId, name: String, role: Option<Role>) -> Self {
        let identity = Identity {
            user,
            name,
            email: None,
            client: None,
            operator_role: None,
            switches: Arc::default(),
            scopes: Vec::new(),
            attributes: Attributes::new(),
            claims: None,
        };
        Self { identity: Arc::new(identity), role, area: None }
    }

    /// The person's id, which is the same in every area.
    pub fn id(&self) -> UserId {
        self.identity.user
    }

    /// Their name, or else their email address.
    pub fn name(&self) -> &str {
        &self.identity.name
    }

    /// Their address, if it is a trusted one.
    pub fn email(&self) -> Option<&str> {
        self.identity.email.as_deref()
    }

    /// The OAuth client that holds the token.
    pub fn client(&self) -> Option<&str> {
        self.identity.client.as_deref()
    }

    /// The token's scopes.
    pub fn scopes(&self) -> &[String] {
        &self.identity.scopes
    }

    /// Their role in the area of the call. There is none outside an area.
    pub fn role(&self) -> Option<Role> {
        self.role
    }

    /// Whether they are an operator or an auditor of the server.
    pub fn operator_role(&self) -> Option<OperatorRole> {
        self.identity.operator_role
    }

    /// Whether they have this role or a higher one.
    pub fn is(&self, role: Role) -> bool {
        self.role >= Some(role)
    }

    /// One of their attributes, unless they lack it.
    pub fn attribute(&self, name: &str) -> Option<&Json> {
        self.identity.attributes.get(name).filter(|value| !value.is_null())
    }

    /// The same person in another role, for asking what a rule would allow them then.
    pub fn with_role(&self, role: Option<Role>) -> Self {
        Self { identity: self.identity.clone(), role, area: self.area }
    }
}
