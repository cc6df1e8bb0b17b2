//! `#[job]`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::Parser;
use syn::{Error, Ident, ItemFn, LitInt, LitStr, Path};

use crate::handler::{Handler, maybe};

const DEFAULT_ATTEMPTS: u32 = 10;

#[derive(Default)]
struct Options {
    name: Option<LitStr>,
    queue: Option<LitStr>,
    attempts: Option<u32>,
    failed: Option<Path>,
    upgrade: bool,
    every: Option<LitStr>,
    cron: Option<LitStr>,
    time_zone: Option<LitStr>,
    open_world: bool,
    due_in: Option<Path>,
}

impl Options {
    fn parse(tokens: TokenStream) -> syn::Result<Self> {
        let mut options = Self::default();
        let parser = syn::meta::parser(|option| {
            let key = option.path.get_ident().map(Ident::to_string).unwrap_or_default();
            match key.as_str() {
                "name" => options.name = Some(option.value()?.parse()?),
                "queue" => options.queue = Some(option.value()?.parse()?),
                "attempts" => {
                    options.attempts = Some(option.value()?.parse::<LitInt>()?.base10_parse()?)
                }
                "failed" => options.failed = Some(option.value()?.parse()?),
                "upgrade" => options.upgrade = true,
                "every" => options.every = Some(option.value()?.parse()?),
                "cron" => options.cron = Some(option.value()?.parse()?),
                "time_zone" => options.time_zone = Some(option.value()?.parse()?),
                "open_world" => options.open_world = true,
                "due_in" => options.due_in = Some(option.value()?.parse()?),
                _ => {
                    return Err(option.error(
                        "unknown option; use name, queue, attempts, failed, upgrade, every, cron, \
                         time_zone, open_world or due_in",
                    ));
                }
            }
            Ok(())
        });
        parser.parse2(tokens)?;
        Ok(options)
    }

    /// The `Recurrence`, if the job has one.
    fn recurrence(&self) -> Result<Option<TokenStream>, &'static str> {
        let private = quote!(::areaway_core::__private);
        let timing = match (&self.every, &self.cron) {
            (Some(_), Some(_)) => return Err("give `every` or `cron`, not both"),
            (_, None) if self.time_zone.is_some() => return Err("`time_zone` needs `cron`"),
            (None, None) if self.open_world => {
                return Err(
                    "`open_world` is for a recurring job; any other has it from the tool that queued it",
                );
            }
            (None, None) if self.due_in.is_some() => {
                return Err("`due_in` needs `every` or `cron`");
            }
            (None, None) => return Ok(None),
            (Some(period), None) => quote!(#private::Timing::Every(#period)),
            (None, Some(line)) => {
                let time_zone = self.time_zone.as_ref().map_or("UTC".into(), LitStr::value);
                quote!(#private::Timing::Cron { line: #line, time_zone: #time_zone })
            }
        };
        let open_world = self.open_world;
        let due_in = maybe(self.due_in.as_ref());
        Ok(Some(quote! {
            #private::Recurrence { timing: #timing, open_world: #open_world, due_in: #due_in }
        }))
    }
}

pub(crate) fn expand(options: TokenStream, function: &ItemFn) -> syn::Result<TokenStream> {
    let options = Options::parse(options)?;
    let ident = &function.sig.ident;
    let error = |problem: &str| Error::new_spanned(ident, problem);
    let name = options.name.as_ref().ok_or_else(|| error("a job needs `name = \"…\"`"))?;
    let recurrence = options.recurrence().map_err(error)?;
    let Handler { handle, argument: payload } = Handler::of(function)?;
    match (&recurrence, payload) {
        (None, None) => return Err(error("a job needs a payload parameter, or `every` or `cron`")),
        (Some(_), Some(_)) => return Err(error("a recurring job takes only the handle")),
        _ => {}
    }

    let private = quote!(::areaway_core::__private);
    let argument =
        payload.map(|payload| quote!(#private::serde_json::from_value::<#payload>(_payload)?));
    let runner = |function: &dyn ToTokens| {
        quote! {
            |session, _payload| Box::pin(async move {
                let handle = <#handle as #private::FromSession>::from_session(session);
                #function(handle, #argument).await
            })
        }
    };
    let run = runner(ident);
    let failed = maybe(options.failed.as_ref().map(|failed| runner(failed)));
    let queue = options.queue.as_ref().unwrap_or(name);
    let attempts = options.attempts.unwrap_or(DEFAULT_ATTEMPTS);
    let actor = if recurrence.is_some() {
        quote!(Some("The schedule"))
    } else if options.upgrade {
        quote!(Some("The upgrade"))
    } else {
        quote!(None)
    };
    let recurrence = maybe(recurrence);
    let queueable = payload.map(|payload| {
        quote! {
            impl ::areaway_core::Job for #payload {
                const NAME: &'static str = #name;
            }
        }
    });
    Ok(quote! {
        #queueable
        ::areaway_core::__private::inventory::submit!(#private::Worker {
            name: #name,
            queue: #queue,
            attempts: #attempts,
            actor: #actor,
            recurrence: #recurrence,
            run: #run,
            failed: #failed,
        });
    })
}
