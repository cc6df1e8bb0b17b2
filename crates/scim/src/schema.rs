//! The two kinds of resource, and the attributes that are kept of each.

use crate::failure::excerpt;

pub(crate) const MEMBERS: &str = "members";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    User,
    Group,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Text,
    /// Text in which letter case counts.
    ExactText,
    Boolean,
    Time,
    /// The URL of a user.
    Reference,
    Complex,
    /// Several complex values.
    List,
}

#[derive(Debug)]
pub(crate) struct Attribute {
    pub(crate) name: &'static str,
    pub(crate) holds: Type,
    pub(crate) description: &'static str,
    pub(crate) parts: &'static [Attribute],
}

/// What `name` or `name.givenName` stands for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub(crate) attribute: &'static Attribute,
    pub(crate) part: Option<&'static Attribute>,
}

const fn simple(name: &'static str, holds: Type, description: &'static str) -> Attribute {
    Attribute { name, holds, description, parts: &[] }
}

const META_PARTS: &[Attribute] = &[
    simple("resourceType", Type::ExactText, "User or Group."),
    simple("created", Type::Time, "When it was added."),
    simple("lastModified", Type::Time, "When it last changed."),
    simple("location", Type::ExactText, "Its URL."),
];

/// Every resource has these, and no schema lists them.
const COMMON: &[Attribute] = &[
    simple("id", Type::ExactText, "The id that this server gave it."),
    simple("externalId", Type::ExactText, "Its id at the identity provider."),
    Attribute { parts: META_PARTS, ..simple("meta", Type::Complex, "What the server notes.") },
];

const NAME_PARTS: &[Attribute] = &[
    simple("formatted", Type::Text, "The whole name."),
    simple("familyName", Type::Text, "The family name."),
    simple("givenName", Type::Text, "The given name."),
    simple("middleName", Type::Text, "The middle name."),
    simple("honorificPrefix", Type::Text, "A title before the name."),
    simple("honorificSuffix", Type::Text, "A title after the name."),
];

const EMAIL_PARTS: &[Attribute] = &[
    simple("value", Type::Text, "The email address."),
    simple("display", Type::Text, "The email address as it is shown."),
    simple("type", Type::Text, "What it is for, such as work."),
    simple("primary", Type::Boolean, "Whether it is the one to use."),
];

const USER: &[Attribute] = &[
    simple("userName", Type::Text, "What the person signs in with."),
    Attribute { parts: NAME_PARTS, ..simple("name", Type::Complex, "The person's name.") },
    simple("displayName", Type::Text, "The name that colleagues see."),
    Attribute {
        parts: EMAIL_PARTS,
        ..simple("emails", Type::List, "The person's email addresses.")
    },
    simple("active", Type::Boolean, "False stops the person at their next call."),
];

const MEMBER_PARTS: &[Attribute] = &[
    simple("value", Type::ExactText, "The user's id."),
    simple("$ref", Type::Reference, "The user's URL."),
];

const GROUP: &[Attribute] = &[
    simple("displayName", Type::Text, "The group's name."),
    Attribute { parts: MEMBER_PARTS, ..simple(MEMBERS, Type::List, "The users in the group.") },
];

/// The standard's other attributes of a user. Providers send them unasked, and nothing here needs
/// them. Entra ID also names `manager` without its extension.
const NOT_KEPT: &[&str] = &[
    "addresses",
    "entitlements",
    "groups",
    "ims",
    "locale",
    "manager",
    "nickName",
    "password",
    "phoneNumbers",
    "photos",
    "preferredLanguage",
    "profileUrl",
    "roles",
    "schemas",
    "timezone",
    "title",
    "userType",
    "x509Certificates",
];

impl Kind {
    pub(crate) const ALL: [Self; 2] = [Self::User, Self::Group];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::User => "User",
            Self::Group => "Group",
        }
    }

    pub(crate) fn endpoint(self) -> &'static str {
        match self {
            Self::User => "Users",
            Self::Group => "Groups",
        }
    }

    pub(crate) fn schema(self) -> &'static str {
        match self {
            Self::User => "urn:ietf:params:scim:schemas:core:2.0:User",
            Self::Group => "urn:ietf:params:scim:schemas:core:2.0:Group",
        }
    }

    /// The one attribute that is required, and unique in any letter case.
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::User => "userName",
            Self::Group => "displayName",
        }
    }

    /// Those that its schema lists.
    pub(crate) fn own_attributes(self) -> &'static [Attribute] {
        match self {
            Self::User => USER,
            Self::Group => GROUP,
        }
    }

    pub(crate) fn attribute(self, name: &str) -> Option<&'static Attribute> {
        let mut all = COMMON.iter().chain(self.own_attributes());
        all.find(|attribute| attribute.name.eq_ignore_ascii_case(name))
    }

    /// Gives `None` for an attribute that is not kept, and says what is wrong with an unknown one.
    pub(crate) fn resolve(self, path: &str) -> Result<Option<Target>, String> {
        let unknown = || format!("a {} has no attribute {}", self.name(), excerpt(path));
        let short = match without_prefix(path, self.schema()) {
            Some(rest) => rest.strip_prefix(':').ok_or_else(unknown)?,
            // No extension is kept.
            None if without_prefix(path, "urn:").is_some() => return Ok(None),
            None => path,
        };
        let mut names = short.splitn(2, '.');
        let name = names.next().unwrap_or_default();
        if NOT_KEPT.iter().any(|other| other.eq_ignore_ascii_case(name)) {
            return Ok(None);
        }
        let attribute = self.attribute(name).ok_or_else(unknown)?;
        let part = names.next().map(|part| attribute.part(part).ok_or_else(unknown)).transpose()?;
        Ok(Some(Target { attribute, part }))
    }
}

impl Attribute {
    pub(crate) fn part(&self, name: &str) -> Option<&'static Attribute> {
        self.parts.iter().find(|part| part.name.eq_ignore_ascii_case(name))
    }

    pub(crate) fn is_read_only(&self) -> bool {
        matches!(self.name, "id" | "meta")
    }
}

fn without_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
