//! `#[boxed]`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{
    Error, FnArg, ImplItemFn, Lifetime, Pat, Receiver, ReceiverKind, ReturnType, TypeReference,
    parse_quote,
};

/// A free function parses as an `ImplItemFn` too.
pub(crate) fn expand(function: ImplItemFn) -> syn::Result<TokenStream> {
    let ImplItemFn { attrs, vis, mut sig, block, .. } = function;
    if sig.asyncness.is_none() || !sig.generics.params.is_empty() {
        return Err(Error::new_spanned(&sig, "expected an `async fn` that is not generic"));
    }
    let names = sig.inputs.iter().map(name_of).collect::<syn::Result<Vec<_>>>()?;
    let output = match &sig.output {
        ReturnType::Default => quote!(()),
        ReturnType::Type(_, written) => written.to_token_stream(),
    };

    for input in &mut sig.inputs {
        NameLifetimes.visit_fn_arg_mut(input);
    }
    sig.asyncness = None;
    sig.generics.params.push(parse_quote!('future));
    sig.output = parse_quote! {
        -> ::std::pin::Pin<::std::boxed::Box<
            dyn ::std::future::Future<Output = #output> + ::std::marker::Send + 'future
        >>
    };

    let statements = block.stmts;
    Ok(quote! {
        #(#attrs)*
        // Inlining would compile the body in the caller's crate after all.
        #[inline(never)]
        #[allow(
            unreachable_code,
            clippy::diverging_sub_expression,
            clippy::let_and_return,
            clippy::let_unit_value,
            clippy::needless_lifetimes,
            clippy::type_complexity
        )]
        #vis #sig {
            ::std::boxed::Box::pin(async move {
                // An async block cannot state its type, so this does it for `return` and `?`.
                if let Some(output) = None::<#output> {
                    return output;
                }
                // The future owns each argument whole, as that of an `async fn` does.
                #(let _ = &#names;)*
                let output: #output = { #(#statements)* };
                output
            })
        }
    })
}

fn name_of(input: &FnArg) -> syn::Result<TokenStream> {
    match input {
        FnArg::Receiver(receiver) => Ok(receiver.self_token.to_token_stream()),
        FnArg::Typed(typed) => match &*typed.pat {
            Pat::Ident(name) => Ok(name.ident.to_token_stream()),
            other => Err(Error::new_spanned(other, "expected a name")),
        },
    }
}

/// Gives the future's lifetime to whatever an argument borrows.
struct NameLifetimes;

impl VisitMut for NameLifetimes {
    fn visit_receiver_mut(&mut self, receiver: &mut Receiver) {
        if let ReceiverKind::Reference(_, lifetime, _) = &mut receiver.kind {
            lifetime.get_or_insert_with(future_lifetime);
        }
        visit_mut::visit_receiver_mut(self, receiver);
    }

    /// What is behind a reference outlives it anyway, and may be invariant, so it is left alone.
    fn visit_type_reference_mut(&mut self, reference: &mut TypeReference) {
        reference.lifetime.get_or_insert_with(future_lifetime);
    }

    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        if lifetime.ident == "_" {
            *lifetime = future_lifetime();
        }
    }
}

fn future_lifetime() -> Lifetime {
    parse_quote!('future)
}
