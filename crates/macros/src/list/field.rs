//! One field of a list, with its `#[field]`, `#[relation]` and `#[garde]` options.

use heck::{ToLowerCamelCase, ToShoutySnakeCase};
use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::meta::ParseNestedMeta;
use syn::spanned::Spanned;
use syn::{Error, Expr, Ident, LitStr, Path, Type, Visibility};

use crate::handler::{doc, is_named, optional};

pub(super) struct Field<'a> {
    pub(super) ident: &'a Ident,
    pub(super) kind: &'a Type,
    /// Whether other crates may name it.
    pub(super) public: bool,
    pub(super) doc: String,
    pub(super) computed: Option<Path>,
    /// Whether something other than its creator gives it a value.
    supplied: bool,
    unique_among: Option<Ident>,
    /// The relation and the field of its target that this one shows.
    via: Option<(LitStr, LitStr)>,
    calls: Vec<TokenStream>,
}

impl<'a> Field<'a> {
    pub(super) fn parse(written: &'a syn::Field) -> syn::Result<Self> {
        let ident = written.ident.as_ref().expect("the fields are named");
        let reserved = ["id", "created_at", "updated_at", "area_id"];
        if reserved.iter().any(|name| ident == name) {
            return Err(Error::new_spanned(ident, format!("every list has `{ident}`; remove it")));
        }
        let mut field = Self {
            ident,
            kind: &written.ty,
            public: matches!(written.vis, Visibility::Public(_)),
            doc: doc(&written.attrs),
            computed: None,
            supplied: false,
            unique_among: None,
            via: None,
            calls: Vec::new(),
        };
        for attribute in &written.attrs {
            if attribute.path().is_ident("field") {
                attribute.parse_nested_meta(|option| field.option(&option))?;
            } else if attribute.path().is_ident("relation") {
                attribute.parse_nested_meta(|option| field.relation(&option))?;
            } else if attribute.path().is_ident("garde") {
                attribute.parse_nested_meta(|option| field.rule(&option))?;
            }
        }
        Ok(field)
    }

    fn option(&mut self, option: &ParseNestedMeta) -> syn::Result<()> {
        let key = option.path.require_ident()?;
        let unordered = is_named(self.kind, "Secret") || is_named(self.kind, "Json");
        match key.to_string().as_str() {
            "read" if optional(self.kind).is_none() => {
                return Err(self.error("a field with a read rule is an `Option`: some see nothing"));
            }
            "read" | "write" | "create" | "update" => {
                let rule: Expr = option.value()?.parse()?;
                self.calls.push(quote_spanned!(rule.span()=> .#key(#rule)));
            }
            "unique" | "index" | "unique_among" if unordered => {
                return Err(self.error("a secret or JSON field cannot be indexed"));
            }
            "unique" | "index" | "fixed" | "untrusted" | "unfiltered" | "rebuilt" => {
                self.calls.push(quote!(.#key()));
            }
            "unique_among" => self.unique_among = Some(option.value()?.parse()?),
            "author" if !is_named(self.kind, "UserId") => {
                return Err(self.error("an `author` field is a `UserId`"));
            }
            "managed" | "author" => {
                self.supplied = true;
                self.calls.push(quote!(.#key()));
            }
            "default" => {
                let value: Expr = option.value()?.parse()?;
                self.supplied = true;
                self.calls.push(quote_spanned! {value.span()=>
                    .default(|| { #[allow(clippy::useless_conversion)] (#value).into() })
                });
            }
            "parse" => {
                let function: Path = option.value()?.parse()?;
                self.calls.push(quote_spanned!(function.span()=> .parse(#function)));
            }
            "computed" => self.computed = Some(option.value()?.parse()?),
            "via" if optional(self.kind).is_none() => {
                return Err(self.error("a `via` field is an `Option`: its record may be hidden"));
            }
            "via" => {
                let path: LitStr = option.value()?.parse()?;
                let text = path.value();
                let Some((relation, field)) = text.split_once('.') else {
                    return Err(Error::new_spanned(path, "write \"relation.field\""));
                };
                let name = |name: &str| LitStr::new(&name.to_lower_camel_case(), path.span());
                self.via = Some((name(relation), name(field)));
            }
            _ => {
                return Err(option.error(
                    "unknown option; use read, write, create, update, unique, unique_among, index, \
                     default, managed, fixed, author, computed, via, parse, rebuilt, untrusted or unfiltered",
                ));
            }
        }
        Ok(())
    }

    fn relation(&mut self, option: &ParseNestedMeta) -> syn::Result<()> {
        if !is_named(self.kind, "Ref") {
            return Err(self.error("a relation is a `Ref<Target>` or an `Option<Ref<Target>>`"));
        }
        if option.path.is_ident("inverse") {
            let name: LitStr = option.value()?.parse()?;
            self.calls.push(quote!(.inverse(#name)));
        } else if option.path.is_ident("on_delete") {
            let action: Ident = option.value()?.parse()?;
            let variant = match action.to_string().as_str() {
                "refuse" => quote!(Refuse),
                "cascade" => quote!(Cascade),
                "clear" if optional(self.kind).is_some() => quote!(Clear),
                "clear" => return Err(self.error("only an `Option<Ref<…>>` can be cleared")),
                _ => return Err(Error::new_spanned(action, "use refuse, clear or cascade")),
            };
            self.calls.push(quote!(.on_delete(::areaway_lists::__private::OnDelete::#variant)));
        } else {
            return Err(option.error("unknown option; use inverse or on_delete"));
        }
        Ok(())
    }

    /// Takes only the rules that a schema can state, so that all that is enforced is advertised.
    fn rule(&mut self, rule: &ParseNestedMeta) -> syn::Result<()> {
        let keywords = match rule.path.require_ident()?.to_string().as_str() {
            "length" if is_named(self.kind, "String") || is_named(self.kind, "Secret") => {
                ["minLength", "maxLength"]
            }
            "length" if is_named(self.kind, "Json") => ["minItems", "maxItems"],
            "length" => return Err(self.error("`length` is for text, secrets and JSON lists")),
            "range" if is_named(self.kind, "i64") => ["minimum", "maximum"],
            "range" => return Err(self.error("`range` is for `i64`")),
            "pattern" => {
                let inside;
                syn::parenthesized!(inside in rule.input);
                let pattern: LitStr = inside.parse()?;
                self.calls.push(quote!(.keyword("pattern", #pattern)));
                return Ok(());
            }
            _ => {
                return Err(rule.error(
                    "a list's field takes length, range and pattern; use the `Email` type for \
                     addresses, and `before_write` for anything else",
                ));
            }
        };
        rule.parse_nested_meta(|bound| {
            if bound.path.is_ident("chars") {
                return Ok(());
            }
            let keyword = match bound.path.require_ident()?.to_string().as_str() {
                "min" => keywords[0],
                "max" => keywords[1],
                _ => return Err(bound.error("use min or max")),
            };
            let value: Expr = bound.value()?.parse()?;
            self.calls.push(quote!(.keyword(#keyword, #value)));
            Ok(())
        })
    }

    fn error(&self, message: &str) -> Error {
        let (ident, kind) = (self.ident, self.kind);
        Error::new_spanned(quote!(#ident #kind), format!("field `{ident}`: {message}"))
    }

    pub(super) fn constant(&self) -> Ident {
        format_ident!("{}", self.ident.unraw().to_string().to_shouty_snake_case())
    }

    /// Whether the new-row type has this field.
    pub(super) fn is_required(&self) -> bool {
        optional(self.kind).is_none() && !self.supplied && self.computed.is_none()
    }

    pub(super) fn declaration(&self, list: &Ident, all: &[Field]) -> syn::Result<TokenStream> {
        let Self { kind, doc, calls, .. } = self;
        let column = self.ident.unraw().to_string();
        let name = column.to_lower_camel_case();
        let mut more = Vec::new();
        if is_named(kind, "Ref") {
            more.push(quote_spanned!(kind.span()=> .relation()));
        }
        if let Some(among) = &self.unique_among {
            let constant = find(all, among)?.constant();
            more.push(quote!(.unique_among(#list::#constant)));
        }
        if let Some(function) = &self.computed {
            more.push(quote!(.computed(|record| #function(record))));
        }
        if let Some((relation, field)) = &self.via {
            more.push(quote!(.via(#relation, #field)));
        }
        Ok(quote_spanned! {kind.span()=>
            ::areaway_lists::__private::FieldBuilder::<#list, #kind>::new(#name, #column, #doc)
                #(#calls)* #(#more)*
        })
    }
}

pub(super) fn find<'f, 'a>(fields: &'f [Field<'a>], name: &Ident) -> syn::Result<&'f Field<'a>> {
    let found = fields.iter().find(|field| field.ident == name);
    found.ok_or_else(|| Error::new_spanned(name, format!("this list has no field `{name}`")))
}
