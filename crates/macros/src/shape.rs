//! `#[input]`, `#[output]` and `#[choice]`: the derives that such types need, set up alike.

use heck::ToLowerCamelCase;
use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Error, Field, ItemEnum, ItemStruct, Meta, Type, parse_quote};

use crate::handler::{is_named, optional};

pub(crate) fn input(mut item: ItemStruct) -> syn::Result<TokenStream> {
    item.fields.iter().try_for_each(counts_characters)?;
    item.fields.iter_mut().for_each(keep_null);
    item.fields.iter_mut().for_each(describe_time);
    let common = common();
    Ok(quote! {
        #[derive(::areaway_core::__private::serde::Deserialize, ::garde::Validate)]
        #common
        #[garde(allow_unvalidated)]
        #item
    })
}

pub(crate) fn output(mut item: ItemStruct) -> syn::Result<TokenStream> {
    item.fields.iter_mut().for_each(describe_time);
    let common = common();
    Ok(quote! {
        #[derive(::areaway_core::__private::serde::Serialize)]
        #common
        #item
    })
}

pub(crate) fn choice(item: ItemEnum) -> syn::Result<TokenStream> {
    if let Some(variant) = item.variants.iter().find(|variant| !variant.fields.is_empty()) {
        return Err(Error::new_spanned(variant, "the variants of a choice hold no data"));
    }
    let ident = &item.ident;
    let common = common();
    let variants: Vec<_> = item.variants.iter().map(|variant| &variant.ident).collect();
    let mut renamed = item.clone();
    let names = renamed.variants.iter_mut().map(rename).collect::<syn::Result<Vec<_>>>()?;
    Ok(quote! {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(::areaway_core::__private::serde::Serialize)]
        #[derive(::areaway_core::__private::serde::Deserialize)]
        #common
        #renamed

        impl ::areaway_core::Choice for #ident {
            const ALL: &'static [Self] = &[#(Self::#variants),*];

            fn name(self) -> &'static str {
                match self { #(Self::#variants => #names),* }
            }
        }

        ::areaway_core::__sql_text!(
            #ident: ::areaway_core::report::ChoiceOf<#ident>,
            |choice| ::areaway_core::Choice::name(*choice),
            ::areaway_core::Choice::named
        );

        impl ::core::fmt::Display for #ident {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(::areaway_core::Choice::name(*self))
            }
        }
    })
}

/// Gives a variant its name in JSON: what `#[name = "…"]` says, or else its own in camelCase.
fn rename(variant: &mut syn::Variant) -> syn::Result<String> {
    let name = match variant.attrs.iter().position(|it| it.path().is_ident("name")) {
        Some(at) => {
            let given = variant.attrs.remove(at);
            let text = given.meta.require_name_value()?.value.to_token_stream();
            syn::parse2::<syn::LitStr>(text)?.value()
        }
        None => variant.ident.to_string().to_lower_camel_case(),
    };
    variant.attrs.push(parse_quote!(#[serde(rename = #name)]));
    Ok(name)
}

fn common() -> TokenStream {
    quote! {
        #[derive(::areaway_core::__private::schemars::JsonSchema)]
        #[serde(crate = "::areaway_core::__private::serde", rename_all = "camelCase")]
        #[schemars(crate = "::areaway_core::__private::schemars")]
    }
}

/// garde counts bytes unless told otherwise, while the schema promises characters.
fn counts_characters(field: &Field) -> syn::Result<()> {
    for attribute in field.attrs.iter().filter(|attribute| attribute.path().is_ident("garde")) {
        let rules = attribute.parse_args_with(
            syn::punctuated::Punctuated::<Meta, syn::Token![,]>::parse_terminated,
        )?;
        for rule in &rules {
            if let Meta::List(rule) = rule
                && rule.path.is_ident("length")
                && is_named(nullable(field).unwrap_or(&field.ty), "String")
                && !rule.tokens.to_string().contains("chars")
            {
                let mend = "this counts bytes; write `length(chars, …)`, as the schema promises";
                return Err(Error::new_spanned(rule, mend));
            }
        }
    }
    Ok(())
}

/// The `Option<T>` of a field that is an `Option<Option<T>>`.
fn nullable(field: &Field) -> Option<&Type> {
    optional(&field.ty).filter(|inner| optional(inner).is_some())
}

/// Lets an `Option<Option<T>>` tell null from an argument that was left out.
fn keep_null(field: &mut Field) {
    if nullable(field).is_some() {
        field.attrs.push(parse_quote!(
            #[serde(default, deserialize_with = "::areaway_core::__private::present")]
        ));
        field.attrs.push(parse_quote!(#[schemars(extend("x-nullable" = true))]));
    }
}

/// schemars does not know jiff's types, so stand-ins give their schemas.
fn describe_time(field: &mut Field) {
    fn swap(tokens: TokenStream) -> TokenStream {
        let swapped = tokens.into_iter().map(|token| match token {
            TokenTree::Ident(name) if name == "Date" || name == "Timestamp" => {
                quote!(::areaway_core::__private::time::#name)
            }
            TokenTree::Group(group) => {
                Group::new(group.delimiter(), swap(group.stream())).into_token_stream()
            }
            other => other.into_token_stream(),
        });
        swapped.collect()
    }
    // One `Option` less, or the schema could allow null twice over.
    let written = nullable(field).unwrap_or(&field.ty).to_token_stream();
    let stand_in = swap(written).to_string();
    if stand_in.contains("__private") || nullable(field).is_some() {
        field.attrs.push(parse_quote!(#[schemars(with = #stand_in)]));
    }
}
