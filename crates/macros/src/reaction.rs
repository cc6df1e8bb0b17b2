//! `#[subscribe]`, `#[job]` and `#[attributes]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::Parser;
use syn::{Error, ItemFn, LitInt, LitStr, Path, Type};

use crate::handler::{Handler, maybe};

const DEFAULT_ATTEMPTS: u32 = 10;

pub(crate) fn subscriber(function: &ItemFn) -> syn::Result<TokenStream> {
    let ident = &function.sig.ident;
    let Handler { handle, argument: Some(Type::Reference(event)) } = Handler::of(function)? else {
        return Err(Error::new_spanned(ident, "a subscriber's second parameter is `&Event`"));
    };
    let (event, private) = (&event.elem, quote!(::areaway_core::__private));
    Ok(quote! {
        ::areaway_core::__private::inventory::submit!(#private::Subscriber {
            name: concat!(module_path!(), "::", stringify!(#ident)),
            event: ::core::any::TypeId::of::<#event>,
            run: |session, event| Box::pin(async move {
                let event: &#event = event.downcast_ref().expect("registered for this type");
                let handle = <#handle as #private::FromSession>::from_session(session);
                let answer: <#event as ::areaway_core::Event>::Answer = #ident(handle, event).await?;
                Ok(Box::new(answer) as Box<dyn ::core::any::Any + Send>)
            }),
        });
    })
}

pub(crate) fn job(options: TokenStream, function: &ItemFn) -> syn::Result<TokenStream> {
    let (mut name, mut attempts, mut failed) = (None::<LitStr>, DEFAULT_ATTEMPTS, None::<Path>);
    let mut queue = None::<LitStr>;
    let mut upgrade = false;
    let parser = syn::meta::parser(|option| {
        if option.path.is_ident("name") {
            name = Some(option.value()?.parse()?);
        } else if option.path.is_ident("queue") {
            queue = Some(option.value()?.parse()?);
        } else if option.path.is_ident("attempts") {
            attempts = option.value()?.parse::<LitInt>()?.base10_parse()?;
        } else if option.path.is_ident("failed") {
            failed = Some(option.value()?.parse()?);
        } else if option.path.is_ident("upgrade") {
            upgrade = true;
        } else {
            return Err(
                option.error("unknown option; use name, queue, attempts, failed or upgrade")
            );
        }
        Ok(())
    });
    parser.parse2(options)?;
    let ident = &function.sig.ident;
    let (Some(name), Handler { handle, argument: Some(payload) }) = (name, Handler::of(function)?)
    else {
        return Err(Error::new_spanned(
            ident,
            "a job needs `name = \"…\"` and a payload parameter",
        ));
    };
    let private = quote!(::areaway_core::__private);
    let queue = queue.as_ref().unwrap_or(&name);
    let runner = |function: &dyn quote::ToTokens| {
        quote! {
            |session, payload| Box::pin(async move {
                let handle = <#handle as #private::FromSession>::from_session(session);
                #function(handle, #private::serde_json::from_value::<#payload>(payload)?).await
            })
        }
    };
    let (run, failed) = (runner(ident), maybe(failed.as_ref().map(|failed| runner(failed))));
    Ok(quote! {
        impl ::areaway_core::Job for #payload {
            const NAME: &'static str = #name;
        }
        ::areaway_core::__private::inventory::submit!(#private::Worker {
            name: #name,
            queue: #queue,
            attempts: #attempts,
            actor: if #upgrade { Some("The upgrade") } else { None },
            run: #run,
            failed: #failed,
        });
    })
}

pub(crate) fn attributes(function: &ItemFn) -> TokenStream {
    let (ident, private) = (&function.sig.ident, quote!(::areaway_core::__private));
    quote! {
        ::areaway_core::__private::inventory::submit!(#private::Provider {
            name: concat!(module_path!(), "::", stringify!(#ident)),
            load: |session| {
                type Handle = ::areaway_core::Global<::areaway_core::Read>;
                Box::pin(#ident(<Handle as #private::FromSession>::from_session(session)))
            },
        });
    }
}
