//! Judges generated programs: verdict, validity and meaning.

use anyhow::Result;

use crate::execute::{self, Pair};
use crate::program::Program;
use crate::shader::{Shader, Target};
use crate::tools::Compiler;
use crate::verdict::{Class, Finding, Verdict};

/// The flags that our compiler is given. The reference gets none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    Plain,
    Optimized,
    Debug,
    OptimizedDebug,
}

impl Variant {
    pub const ALL: [Self; 4] = [Self::Plain, Self::Optimized, Self::Debug, Self::OptimizedDebug];

    pub fn flags(self) -> &'static [&'static str] {
        match self {
            Self::Plain => &[],
            Self::Optimized => &["-O"],
            Self::Debug => &["-gVS"],
            Self::OptimizedDebug => &["-O", "-gVS"],
        }
    }
}

#[derive(Clone)]
pub struct Trial {
    pub program: Program,
    /// The one whose module is run, which costs far more than validating it.
    pub variant: Variant,
}

/// For each trial, the first finding among `variants`, which must include its own.
pub fn judge(compiler: &Compiler, trials: &[Trial], variants: &[Variant]) -> Result<Vec<Option<(Variant, Finding)>>> {
    let shaders: Vec<Shader> = trials.iter().map(|trial| trial.program.shader()).collect();
    let shaders: Vec<&Shader> = shaders.iter().collect();
    let reference = reference_verdicts(&shaders)?;
    let mut findings = vec![None; trials.len()];
    let mut to_run = vec![None; trials.len()];
    for &variant in variants {
        for (index, ours) in Verdict::of_each(compiler, &shaders, variant.flags())?.into_iter().enumerate() {
            if findings[index].is_none() {
                findings[index] = failure(&ours, &reference[index]).map(|finding| (variant, finding));
            }
            if variant == trials[index].variant {
                to_run[index] = Some(ours);
            }
        }
    }

    let (mut indices, mut pairs) = (Vec::new(), Vec::new());
    for (index, trial) in trials.iter().enumerate() {
        match (&findings[index], &reference[index], &to_run[index]) {
            (Some(_), ..) => {}
            (None, Verdict::Valid(reference), Some(Verdict::Valid(ours))) => {
                indices.push(index);
                pairs.push(Pair { reference, ours, specialization: &trial.program.specialization });
            }
            (None, reference, _) => findings[index] = Some((trial.variant, unjudged(reference))),
        }
    }
    for (index, finding) in indices.into_iter().zip(execute::compare(&pairs)?) {
        findings[index] = finding.map(|finding| (trials[index].variant, finding));
    }
    Ok(findings)
}

/// A program means the same for every target. glslang has some faults only before SPIR-V 1.4, and others only
/// since, so it gets a second chance.
fn reference_verdicts(shaders: &[&Shader]) -> Result<Vec<Verdict>> {
    let compile = |shaders: &[&Shader], target| {
        let retargeted: Vec<Shader> = shaders.iter().map(|&shader| Shader { target, ..shader.clone() }).collect();
        Verdict::of_each(&Compiler::reference(), &retargeted.iter().collect::<Vec<_>>(), &[])
    };
    let mut verdicts = compile(shaders, Target::Vulkan1_1)?;
    let invalid = verdicts.iter_mut().zip(shaders).filter(|(verdict, _)| matches!(verdict, Verdict::Invalid(_)));
    let (invalid, shaders): (Vec<&mut Verdict>, Vec<&Shader>) = invalid.unzip();
    for (verdict, second) in invalid.into_iter().zip(compile(&shaders, Target::Vulkan1_3)?) {
        *verdict = second;
    }
    Ok(verdicts)
}

fn failure(ours: &Verdict, reference: &Verdict) -> Option<Finding> {
    match (ours, reference) {
        // A generated program is right, so the reference need only accept it.
        (Verdict::Refused(message), Verdict::Invalid(_)) => {
            Some(Finding { class: Class::Refused, message: format!("(the reference's is invalid) {message}") })
        }
        _ => ours.against(reference).filter(|finding| finding.class.is_failure()),
    }
}

fn unjudged(reference: &Verdict) -> Finding {
    let message = match reference {
        Verdict::Refused(message) => format!("the reference refuses: {message}"),
        Verdict::Invalid(message) => format!("the reference's module is invalid: {message}"),
        Verdict::Crashed(message) => format!("the reference crashes: {message}"),
        Verdict::Valid(_) => unreachable!("a valid module of the reference's is run, or ours has a finding"),
    };
    Finding { class: Class::Unjudged, message }
}
