//! Reads the flags that builds for Vulkan give DXC.

use std::path::PathBuf;

use glslc_rs::{DebugInfo, Language, Optimization, SpirvVersion, Target, Warnings};

use crate::arguments::{self, Arguments, choice};
use crate::formats::Format;
use crate::messages::Failure;
use crate::plan::{Depfile, Job, Plan, Product, Request, STREAM};
use crate::profile::Profile;
use crate::registers;

const HELP: &str = include_str!("dxc.txt");

/// These are about DXIL, ask for what is always done, or allow what is never refused.
const IDLE: &str = "-nologo -Vd -Ges -Gec -Gfa -Gfp -Zss -Zsb -Qembed_debug -Qstrip_debug -Qstrip_reflect \
    -Qstrip_priv -Qstrip_rootsignature -all-resources-bound -all_resources_bound -res-may-alias -res_may_alias \
    -enable-payload-qualifiers -disable-payload-qualifiers -fspv-reflect -fspv-reduce-load-size \
    -fspv-fix-func-call-arguments -fvk-stage-io-order=decl -ffinite-math-only \
    -fno-finite-math-only -flegacy-macro-expansion";

/// Longer flags come before those that they start with.
const WITH_VALUE: [&str; 12] =
    ["-auto-binding-space", "-MF", "-HV", "-Fo", "-Fc", "-Fh", "-Fi", "-Vn", "-T", "-E", "-D", "-I"];

/// Each has all that those before it have, and the flags add up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Detail {
    Lines,
    Variables,
    Source,
}

impl Detail {
    fn from_name(name: &str) -> Self {
        match name {
            "vulkan" | "rich" => Self::Variables,
            "vulkan-with-source" | "rich-with-source" => Self::Source,
            _ => Self::Lines,
        }
    }

    fn debug_info(self) -> DebugInfo {
        match self {
            Self::Lines => DebugInfo::Lines,
            Self::Variables => DebugInfo::NonSemantic,
            Self::Source => DebugInfo::NonSemanticWithSource,
        }
    }
}

#[derive(Default)]
struct Flags {
    plan: Plan,
    inputs: Vec<PathBuf>,
    profile: Option<Profile>,
    function: Option<String>,
    debug: Option<Detail>,
    is_spirv: bool,
    is_preprocessing: bool,
    outputs: Vec<(PathBuf, Format)>,
    variable: Option<String>,
    depfile: Option<PathBuf>,
    writes_depfile: bool,
}

pub fn parse(mut arguments: Arguments, plan: Plan) -> Result<Request, Failure> {
    let mut flags = Flags { plan, ..Flags::default() };
    flags.plan.set(|c| c.language(Language::Hlsl).optimization(Optimization::Speed));
    while let Some(argument) = arguments.next() {
        // A flag may start with a slash, and so may a path.
        let slashed =
            argument.to_str().and_then(|word| word.strip_prefix('/')).filter(|_| !PathBuf::from(&argument).exists());
        let word = slashed.map(|flag| format!("-{flag}")).or(argument.to_str().map(str::to_owned));
        match word.as_deref() {
            Some("") => {}
            Some("-help" | "--help" | "-?") => return Ok(Request::Print(HELP.to_owned())),
            Some("--version") => return Ok(Request::Print(format!("glslc-rs {} as dxc\n", env!("CARGO_PKG_VERSION")))),
            Some(flag) if flag.starts_with('-') => flags.read(flag, &mut arguments)?,
            _ => flags.inputs.push(argument.into()),
        }
    }
    flags.into_plan().map(|plan| Request::Compile(plan.into()))
}

impl Flags {
    fn read(&mut self, flag: &str, arguments: &mut Arguments) -> Result<(), Failure> {
        match flag {
            "-spirv" => self.is_spirv = true,
            "-P" => self.is_preprocessing = true,
            "-MD" => self.writes_depfile = true,
            "-Od" | "-O0" | "-fcgl" => self.plan.set(|c| c.optimization(Optimization::None)),
            "-O1" | "-O2" | "-O3" => self.plan.set(|c| c.optimization(Optimization::Speed)),
            "-Zi" | "-Zs" => self.add_detail(Detail::Lines),
            "-Zpr" | "-Zpc" => self.plan.set(|c| c.row_major_matrices(flag == "-Zpr")),
            "-WX" | "-Werror" => self.plan.set(|c| c.warnings_as_errors(true)),
            "-no-warnings" | "-w" => self.plan.set(|c| c.warnings(Warnings::Off)),
            "-enable-16bit-types" => self.plan.set(|c| c.hlsl_16bit_types(true)),
            "-fspv-preserve-bindings" => self.plan.set(|c| c.preserve_bindings(true)),
            "-fspv-preserve-interface" => self.plan.set(|c| c.preserve_inputs(true)),
            "-fspv-use-vulkan-memory-model" => self.plan.set(|c| c.vulkan_memory_model(true)),
            "-fspv-use-descriptor-heap" => self.plan.set(|c| c.descriptor_heaps(true)),
            "-fspv-max-id" => arguments.number(flag).map(|bound| self.plan.set(|c| c.max_id_bound(bound)))?,
            "-rootsig-define" | "-Fd" | "-Fre" => _ = arguments.value(flag, flag)?,
            _ if flag.starts_with("-Oconfig=") => {}
            _ if flag.starts_with("-W") || IDLE.split(' ').any(|idle| idle == flag) => {}
            _ if registers::read_vulkan_flag(&mut self.plan, flag, arguments)? => {}
            _ => match WITH_VALUE.into_iter().find(|name| flag.starts_with(name)) {
                Some(name) => self.read_value(name, arguments.value(flag, name)?.into())?,
                None => self.read_assignment(flag)?,
            },
        }
        Ok(())
    }

    fn read_value(&mut self, flag: &str, value: PathBuf) -> Result<(), Failure> {
        let text = value.to_string_lossy().trim_start().to_owned();
        match flag {
            "-T" => self.profile = Some(choice(Profile::from_name(&text), flag, &text, "a profile, such as ps_6_0")?),
            "-E" => self.function = Some(text),
            "-D" => self.plan.define_as_one(&text),
            "-I" => self.plan.glslang_include_dirs.get_or_insert_default().push(value),
            "-HV" => {
                let year = choice(
                    text.replace('x', "9").parse().ok().filter(|&year| year >= 2016),
                    flag,
                    &text,
                    "2016, 2017, 2018 or 2021",
                )?;
                self.plan.set(|c| c.hlsl_version(year));
            }
            "-auto-binding-space" => {
                arguments::number(flag, &text).map(|set| self.plan.set(|c| c.default_set(None, set)))?
            }
            "-Fo" | "-Fi" => self.outputs.push((value, Format::Binary)),
            "-Fc" => self.outputs.push((value, Format::Assembly)),
            "-Fh" => self.outputs.push((value, Format::Bytes(String::new()))),
            "-Vn" => self.variable = Some(text),
            _ => self.depfile = Some(value),
        }
        Ok(())
    }

    fn read_assignment(&mut self, argument: &str) -> Result<(), Failure> {
        match argument.split_once('=') {
            Some(("-fspv-target-env", "vulkan1.1spirv1.4")) => {
                self.plan.set(|c| c.target(Target::Vulkan1_1).spirv_version(SpirvVersion::V1_4))
            }
            Some((flag @ "-fspv-target-env", name)) => {
                let target = Target::from_name(name).filter(|&target| target != Target::OpenGl);
                choice(target, flag, name, "vulkan1.0 to vulkan1.4")
                    .map(|target| self.plan.set(|c| c.target(target)))?;
            }
            Some(("-fspv-entrypoint-name", name)) => self.plan.set(|c| c.entry_point(name)),
            Some(("-fspv-debug", name)) => self.add_detail(Detail::from_name(name)),
            // A module declares the extensions that its shader needs, and no others.
            Some(("-fspv-extension", _)) => {}
            _ => return Err(arguments::unknown(argument, HELP)),
        }
        Ok(())
    }

    fn add_detail(&mut self, detail: Detail) {
        if self.debug < Some(detail) {
            self.debug = Some(detail);
            self.plan.set(|c| c.debug_info(detail.debug_info()));
        }
    }

    fn into_plan(mut self) -> Result<Plan, Failure> {
        let [input] = &self.inputs[..] else { return Err("there must be one input file".to_owned()) };
        if !self.is_preprocessing && !self.is_spirv {
            return Err("this compiler writes only SPIR-V, and no DXIL: add `-spirv`".to_owned());
        }
        if !self.is_preprocessing && self.profile.is_none() {
            return Err("`-T` must give a profile, such as ps_6_0".to_owned());
        }
        if let Some((major, minor)) = self.profile.and_then(|profile| profile.model) {
            self.plan.define(&format!("__SHADER_TARGET_MAJOR={major}"));
            self.plan.define(&format!("__SHADER_TARGET_MINOR={minor}"));
        }
        let stage = self.profile.and_then(|profile| profile.stage);
        // In a library the attributes name the entry point.
        let function = self.function.unwrap_or_else(|| "main".to_owned());
        if stage.is_some() || function != "main" {
            self.plan.set(|c| c.source_entry_point(&function));
        }
        let variable = self.variable.unwrap_or_else(|| format!("g_{function}"));
        let named = |(path, format)| {
            (path, if let Format::Bytes(_) = format { Format::Bytes(variable.clone()) } else { format })
        };
        let mut outputs: Vec<(PathBuf, Format)> = self.outputs.into_iter().map(named).collect();
        let (output, format) = if outputs.is_empty() { (STREAM.into(), Format::Assembly) } else { outputs.remove(0) };
        let path = self.depfile.or_else(|| self.writes_depfile.then(|| input.with_extension("d")));
        let depfile = path.map(|path| Depfile { path, target: output.clone(), is_escaped: true });
        self.plan.product = if self.is_preprocessing { Product::Preprocessed } else { Product::Module(format) };
        self.plan.further_outputs = outputs;
        self.plan.glslang_include_dirs.get_or_insert_default();
        self.plan.jobs = vec![Job { input: input.clone(), stage, language: None, output: Some(output), depfile }];
        Ok(self.plan)
    }
}
