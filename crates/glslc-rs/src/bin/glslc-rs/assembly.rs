//! Inputs that are SPIR-V assembly.

use glslc_rs::Assembled;

use crate::messages::Failure;
use crate::plan::{Job, Product};

/// As in glslc, a stage makes any file a shader.
pub fn is_input_of(job: &Job) -> bool {
    job.stage.is_none() && job.input.extension().is_some_and(|extension| extension == "spvasm")
}

/// As in glslc, the steps before assembling have nothing to write.
pub fn output(product: &Product, module: &Assembled) -> Result<Option<Vec<u8>>, Failure> {
    match product {
        Product::Module(format) => Ok(format.encode_words(module.words())),
        Product::Reflection => Err("`--reflect` needs a shader's source, and not assembly".to_owned()),
        _ => Ok(None),
    }
}
