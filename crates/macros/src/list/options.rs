//! The options in `#[list(…)]`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::meta::ParseNestedMeta;
use syn::spanned::Spanned;
use syn::{Error, Expr, Ident, ItemStruct, LitBool, LitStr, Visibility};

use super::field::{self, Field};
use crate::handler::bracketed;

const OPERATIONS: [&str; 4] = ["query", "create", "update", "delete"];

#[derive(Default)]
pub(super) struct Options {
    /// The builder calls that they ask for.
    pub(super) calls: Vec<TokenStream>,
    pub(super) global: Option<LitStr>,
    pub(super) managed: bool,
    /// The names of the rules that are given.
    rules: Vec<Ident>,
}

impl Options {
    pub(super) fn parse(item: &ItemStruct, fields: &[Field]) -> syn::Result<Self> {
        let mut options = Self::default();
        for attribute in &item.attrs {
            if attribute.path().is_ident("list") {
                attribute.parse_nested_meta(|option| {
                    let call = options.read(&option, &item.ident, fields)?;
                    options.calls.push(call);
                    Ok(())
                })?;
            }
        }
        if options.managed {
            options.check_managed(item)?;
        }
        Ok(options)
    }

    /// Gives the builder call for one option.
    fn read(
        &mut self,
        option: &ParseNestedMeta,
        list: &Ident,
        fields: &[Field],
    ) -> syn::Result<TokenStream> {
        let key = option.path.require_ident()?;
        Ok(match key.to_string().as_str() {
            "query" | "create" | "update" | "update_managed" | "delete" => {
                let rule: Expr = option.value()?.parse()?;
                self.rules.push(key.clone());
                quote_spanned!(rule.span()=> .#key(#rule))
            }
            "before_write" | "after_write" | "before_delete" => {
                let hook: syn::Path = option.value()?.parse()?;
                quote_spanned!(hook.span()=> .#key(|handle, row| Box::pin(#hook(handle, row))))
            }
            "global" => {
                let reason = text(option)?;
                self.global = Some(reason.clone());
                quote!(.global(#reason))
            }
            "table" | "query_note" | "create_note" | "update_note" | "delete_note" => {
                let text = text(option)?;
                quote!(.#key(#text))
            }
            "managed" => {
                self.managed = true;
                quote!(.managed())
            }
            "bulk_updates" => quote!(.bulk_updates()),
            "hidden" if option.input.peek(syn::Token![=]) => {
                let hidden: LitBool = option.value()?.parse()?;
                quote!(.hidden(#hidden))
            }
            "hidden" => quote!(.hidden(true)),
            "read_scopes" | "write_scopes" => {
                let scopes: Vec<LitStr> = bracketed(option)?;
                quote!(.#key(&[#(#scopes),*]))
            }
            "tools" => {
                let named: Vec<Ident> = bracketed(option)?;
                let is_operation = |tool: &Ident| OPERATIONS.iter().any(|name| tool == name);
                if let Some(odd) = named.iter().find(|tool| !is_operation(tool)) {
                    return Err(Error::new_spanned(odd, "use query, create, update or delete"));
                }
                let names = named.iter().map(Ident::to_string);
                quote!(.tools(&[#(#names),*]))
            }
            "visible_with" => {
                let parent = field::find(fields, &option.value()?.parse()?)?;
                let constant = parent.constant();
                quote_spanned!(parent.kind.span()=> .visible_with(#list::#constant))
            }
            "custom" => {
                let owner = field::find(fields, &option.value()?.parse()?)?;
                let constant = owner.constant();
                quote_spanned!(owner.kind.span()=> .custom(#list::CUSTOM, #list::#constant))
            }
            _ => {
                return Err(option.error(
                    "unknown option; use query, create, update, update_managed, delete, \
                     visible_with, custom, managed, tools, hidden, global, table, read_scopes, \
                     write_scopes, before_write, after_write, before_delete, bulk_updates, or a \
                     tool's note such as create_note",
                ));
            }
        })
    }

    fn check_managed(&self, item: &ItemStruct) -> syn::Result<()> {
        if let Some(rule) = self.rules.iter().find(|rule| *rule != "query") {
            let problem = "only its own crate writes a `managed` list, so it takes no such rule";
            return Err(Error::new_spanned(rule, problem));
        }
        // Code reads such a list with no rule, which must not hold for other crates' code.
        if self.rules.is_empty() && matches!(item.vis, Visibility::Public(_)) {
            let problem = "a `managed` list with no `query` rule is its crate's own, so it cannot \
                           be `pub`";
            return Err(Error::new_spanned(&item.ident, problem));
        }
        Ok(())
    }
}

fn text(option: &ParseNestedMeta) -> syn::Result<LitStr> {
    let text: LitStr = option.value()?.parse()?;
    if text.value().trim().is_empty() {
        return Err(Error::new_spanned(text, "this must not be empty"));
    }
    Ok(text)
}
