//! `#[derive(List)]`: the declaration, the field constants and the new-row type.

mod field;

use heck::{ToLowerCamelCase, ToSnakeCase};
use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Error, Expr, Ident, ItemStruct, LitBool, LitStr};

use self::field::Field;
use crate::handler::{bracketed, doc};

/// `id`, `createdAt` and `updatedAt` come before the declared fields.
const BUILT_IN_FIELDS: usize = 3;

pub(crate) fn expand(item: &ItemStruct) -> syn::Result<TokenStream> {
    let (ident, visibility) = (&item.ident, &item.vis);
    if !matches!(item.fields, syn::Fields::Named(_)) || !item.generics.params.is_empty() {
        return Err(Error::new_spanned(ident, "a list is a plain struct with named fields"));
    }
    let description = doc(&item.attrs);
    if description.is_empty() {
        return Err(Error::new_spanned(ident, "write a doc comment that says what a record is"));
    }
    let fields = item.fields.iter().map(Field::parse).collect::<syn::Result<Vec<_>>>()?;
    let (settings, global) = settings(item, &fields)?;
    let declared = fields.iter().map(|field| field.declaration(ident, &fields));
    let declared = declared.collect::<syn::Result<Vec<_>>>()?;

    let private = quote!(::areaway_lists::__private);
    let name = ident.to_string();
    let (key, table) = (name.to_lower_camel_case(), plural(&name.to_snake_case()));
    let numbered = || (BUILT_IN_FIELDS..).zip(&fields);
    let constants = numbered().filter(|(_, field)| field.computed.is_none()).map(|(at, field)| {
        let (constant, kind) = (field.constant(), field.kind);
        let doc = format!("The `{}` field, for filters, orders and patches.", field.ident);
        let visibility = if field.public { quote!(pub) } else { quote!(pub(crate)) };
        quote! {
            #[doc = #doc]
            #visibility const #constant: ::areaway_lists::Field<Self, #kind> = #private::field(#at);
        }
    });
    let read = numbered().map(|(at, field)| {
        let name = field.ident;
        match field.computed {
            Some(_) => {
                quote_spanned!(field.kind.span()=> #name: cells.get(#at).unwrap_or_default())
            }
            None => quote_spanned!(field.kind.span()=> #name: cells.get(#at)?),
        }
    });

    let new = format_ident!("New{ident}");
    let new_doc = format!("What a new [`{ident}`] must have. Add the rest with `with`.");
    let required: Vec<_> = fields.iter().filter(|field| field.is_required()).collect();
    let new_fields = required
        .iter()
        .map(|Field { ident, kind, doc, .. }| quote!(#[doc = #doc] pub #ident: #kind));
    let new_values = required.iter().map(|field| {
        let (name, constant) = (field.ident, field.constant());
        quote!(.with(#ident::#constant, row.#name))
    });
    let names = fields.iter().map(|field| field.ident);
    let place = if global { quote!(Everywhere) } else { quote!(InArea) };

    Ok(quote! {
        #[allow(dead_code)]
        impl #ident {
            #(#constants)*

            // The engine serves each field, so none is dead for want of a reader in Rust.
            fn __served(&self) { #(let _ = &self.#names;)* }
        }

        impl ::areaway_core::__private::Owner for #ident {
            const NAME: &'static str = #key;
        }

        impl ::areaway_lists::List for #ident {
            type Place = #private::#place;

            fn from_cells(cells: #private::Cells<'_>) -> Option<Self> {
                Some(Self { #(#read),* })
            }
        }

        ::areaway_core::__private::inventory::submit!(#private::Declared(|| {
            #private::ListBuilder::<#ident>::new(#key, #table, #description, &crate::DOMAIN)
                #(#settings)*
                #(.field(#declared))*
                .finish()
        }));

        #[doc = #new_doc]
        #[allow(dead_code, missing_docs)]
        #visibility struct #new { #(#new_fields),* }

        impl ::areaway_lists::IntoNew for #new {
            type List = #ident;

            #[allow(unused_variables)]
            fn into_new(self) -> ::areaway_lists::New<#ident> {
                let row = self;
                ::areaway_lists::IntoNew::into_new(#private::blank::<#ident>()) #(#new_values)*
            }
        }
    })
}

/// The builder calls that `#[list(…)]` asks for, and whether the list is global.
fn settings(item: &ItemStruct, fields: &[Field]) -> syn::Result<(Vec<TokenStream>, bool)> {
    let (mut calls, mut global) = (Vec::new(), false);
    for attribute in item.attrs.iter().filter(|attribute| attribute.path().is_ident("list")) {
        attribute.parse_nested_meta(|option| {
            let key = option.path.require_ident()?;
            calls.push(match key.to_string().as_str() {
                "query" | "create" | "update" | "delete" => {
                    let rule: Expr = option.value()?.parse()?;
                    quote_spanned!(rule.span()=> .#key(#rule))
                }
                "before_write" | "after_write" => {
                    let hook: syn::Path = option.value()?.parse()?;
                    quote_spanned! {hook.span()=>
                        .#key(|handle, row| Box::pin(#hook(handle, row)))
                    }
                }
                "table" | "global" | "query_note" | "create_note" | "update_note"
                | "delete_note" => {
                    let text: LitStr = option.value()?.parse()?;
                    if text.value().trim().is_empty() {
                        return Err(Error::new_spanned(text, "this must not be empty"));
                    }
                    global |= key == "global";
                    quote!(.#key(#text))
                }
                "hidden" => {
                    let on = option.input.peek(syn::Token![=]);
                    let on = !on || option.value()?.parse::<LitBool>()?.value;
                    quote!(.hidden(#on))
                }
                "read_scopes" | "write_scopes" => {
                    let scopes: Vec<LitStr> = bracketed(&option)?;
                    quote!(.#key(&[#(#scopes),*]))
                }
                "tools" => {
                    let named: Vec<Ident> = bracketed(&option)?;
                    let all = ["query", "create", "update", "delete"];
                    if let Some(odd) = named.iter().find(|tool| !all.iter().any(|one| *tool == one))
                    {
                        return Err(Error::new_spanned(odd, "use query, create, update or delete"));
                    }
                    let on = all.map(|one| named.iter().any(|tool| tool == one));
                    quote!(.tools([#(#on),*]))
                }
                "visible_with" => {
                    let parent = field::find(fields, &option.value()?.parse()?)?;
                    let constant = parent.constant();
                    let list = &item.ident;
                    quote_spanned!(parent.kind.span()=> .visible_with(#list::#constant))
                }
                _ => {
                    return Err(option.error(
                        "unknown option; use query, create, update, delete, visible_with, tools, \
                         hidden, global, table, read_scopes, write_scopes, before_write, \
                         after_write, or a tool's note such as create_note",
                    ));
                }
            });
            Ok(())
        })?;
    }
    Ok((calls, global))
}

fn plural(word: &str) -> String {
    match word.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if word.ends_with(['s', 'x']) || word.ends_with("ch") => format!("{word}es"),
        _ => format!("{word}s"),
    }
}
