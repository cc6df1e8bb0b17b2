//! Reads signatures, types and doc comments.

use syn::{Attribute, Error, Expr, FnArg, GenericArgument, Ident, ItemFn, Lit, Meta, Type};

/// The parameters of a tool, subscriber or job.
pub(crate) struct Handler<'a> {
    pub(crate) handle: &'a Type,
    pub(crate) argument: Option<&'a Type>,
}

impl<'a> Handler<'a> {
    pub(crate) fn of(function: &'a ItemFn) -> syn::Result<Self> {
        let signature = &function.sig;
        let mut types = signature.inputs.iter().filter_map(|parameter| match parameter {
            FnArg::Typed(parameter) => Some(&*parameter.ty),
            FnArg::Receiver(_) => None,
        });
        match (signature.asyncness, types.next(), types.next(), types.next()) {
            (Some(_), Some(Type::Reference(handle)), argument, None) => {
                Ok(Self { handle: &handle.elem, argument })
            }
            _ => Err(Error::new_spanned(
                &signature.ident,
                "write this as `async fn name(area: &mut Area<…>, input: Input) -> Result<…>`",
            )),
        }
    }
}

/// A type's own name and first argument: `Area` and `Write` of `core::Area<Write>`.
pub(crate) fn parts(of: &Type) -> Option<(&Ident, Option<&Type>)> {
    let Type::Path(path) = of else { return None };
    let last = path.path.segments.last()?;
    let argument = match &last.arguments {
        syn::PathArguments::AngleBracketed(list) => match list.args.first() {
            Some(GenericArgument::Type(argument)) => Some(argument),
            _ => None,
        },
        _ => None,
    };
    Some((&last.ident, argument))
}

/// The `T` of `Option<T>`.
pub(crate) fn optional(of: &Type) -> Option<&Type> {
    parts(of).filter(|(name, _)| *name == "Option")?.1
}

/// Whether the type, optional or not, has this name.
pub(crate) fn is_named(of: &Type, name: &str) -> bool {
    parts(optional(of).unwrap_or(of)).is_some_and(|(own, _)| own == name)
}

/// A doc comment as one line.
pub(crate) fn doc(attributes: &[Attribute]) -> String {
    let lines = attributes.iter().filter_map(|attribute| match &attribute.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => match &pair.value {
            Expr::Lit(syn::ExprLit { lit: Lit::Str(line), .. }) => Some(line.value()),
            _ => None,
        },
        _ => None,
    });
    lines.collect::<Vec<_>>().join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// `Some(value)` or `None`, as code.
pub(crate) fn maybe(value: Option<impl quote::ToTokens>) -> proc_macro2::TokenStream {
    match value {
        Some(value) => quote::quote!(::core::option::Option::Some(#value)),
        None => quote::quote!(::core::option::Option::None),
    }
}

/// Reads `= [a, b]`.
pub(crate) fn bracketed<T: syn::parse::Parse>(
    option: &syn::meta::ParseNestedMeta,
) -> syn::Result<Vec<T>> {
    let (value, inside);
    value = option.value()?;
    syn::bracketed!(inside in value);
    Ok(inside.parse_terminated(T::parse, syn::Token![,])?.into_iter().collect())
}
