//! What `include_program!` expands to.

use std::path::Path;

use glslc_rs::Linker;
use glslc_rs::generate::Generator;
use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{LitStr, Token, token};

use crate::options::{self, Options};
use crate::{file_with_options, notes, refusal};

fn files_and_options(input: ParseStream) -> syn::Result<(Vec<(LitStr, Options)>, Options)> {
    let mut files = Vec::new();
    loop {
        files.push(if input.peek(token::Paren) {
            let inside;
            syn::parenthesized!(inside in input);
            file_with_options(&inside)?
        } else {
            (input.parse()?, Options::new())
        });
        if !input.peek2(LitStr) && !input.peek2(token::Paren) {
            return Ok((files, options::parse(input)?));
        }
        input.parse::<Token![,]>()?;
    }
}

pub fn expand(input: TokenStream, root: &Path) -> syn::Result<TokenStream> {
    let (files, options) = files_and_options.parse2(input)?;
    let (derives, shared): (Options, Options) = options.into_iter().partition(|option| option.0 == "derive");
    let compilers = files.iter().map(|file| options::compiler(shared.iter().chain(&file.1), root));
    let (compilers, span) = (compilers.collect::<syn::Result<Vec<_>>>()?, files[0].0.span());
    let linker = files
        .iter()
        .zip(&compilers)
        .fold(Linker::new(), |linker, (file, own)| linker.file(own, root.join(file.0.value())));
    let program = linker.link().map_err(|error| refusal(&error, span))?;
    let generator = derives.iter().fold(Generator::new(), |generator, option| generator.derive(option.1.value()));
    let (notes, items) =
        (notes(program.files(), program.warnings(), span), generator.source(&program).parse::<TokenStream>()?);
    Ok(quote!(#notes #items))
}
