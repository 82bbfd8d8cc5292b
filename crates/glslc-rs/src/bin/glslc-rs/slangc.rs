//! Reads the flags that builds for Vulkan give slangc.

use std::path::PathBuf;

use glslc_rs::{BufferLayout, DebugInfo, Language, Optimization, SpirvVersion, Stage, Target};

use crate::arguments::{self, Arguments, choice};
use crate::formats::Format;
use crate::messages::Failure;
use crate::plan::{Depfile, Job, Plan, Product, Request, STREAM};
use crate::profile::Profile;
use crate::registers;

const HELP: &str = include_str!("slangc.txt");

/// These ask for what is always done, or tune what this compiler has no need of.
const IDLE: &str = "-emit-spirv-directly -emit-spirv-via-glsl -skip-spirv-validation -ignore-capabilities \
    -restrictive-capability-check -fspv-reflect -disable-short-circuit-warning -no-codegen-checks";
const IDLE_WITH_VALUE: &str = "-warnings-disable -line-directive-mode -std -module-name";

#[derive(Default)]
struct Flags {
    plan: Plan,
    inputs: Vec<PathBuf>,
    stage: Option<Stage>,
    /// What `-stage` overrides.
    profile_stage: Option<Stage>,
    has_profile: bool,
    /// The highest that a profile or a capability names.
    version: Option<SpirvVersion>,
    function: Option<String>,
    keeps_name: bool,
    format: Option<Format>,
    is_preprocessing: bool,
    output: Option<PathBuf>,
    depfile: Option<PathBuf>,
}

pub fn parse(mut arguments: Arguments, plan: Plan) -> Result<Request, Failure> {
    let mut flags = Flags { plan, ..Flags::default() };
    flags.plan.set(|c| c.language(Language::Slang).target(Target::Vulkan1_2).optimization(Optimization::Speed));
    flags.plan.set(|c| c.shift_automatic_bindings(true));
    while let Some(argument) = arguments.next() {
        match argument.to_str() {
            Some("" | "--") => {}
            Some("-h" | "-help" | "--help") => return Ok(Request::Print(HELP.to_owned())),
            Some("-v" | "-version") => {
                return Ok(Request::Print(format!("glslc-rs {} as slangc\n", env!("CARGO_PKG_VERSION"))));
            }
            Some(flag) if flag.starts_with('-') && flag != STREAM => flags.read(flag, &mut arguments)?,
            _ => flags.inputs.push(argument.into()),
        }
    }
    flags.into_plan().map(|plan| Request::Compile(plan.into()))
}

impl Flags {
    fn read(&mut self, flag: &str, arguments: &mut Arguments) -> Result<(), Failure> {
        let is_in = |list: &str| list.split(' ').any(|idle| idle == flag);
        match flag {
            "-E" => self.is_preprocessing = true,
            "-fvk-use-entrypoint-name" => self.keeps_name = true,
            "-allow-glsl" => self.plan.set(|c| c.allow_glsl(true)),
            "-matrix-layout-row-major" | "-matrix-layout-column-major" => {
                self.plan.set(|c| c.row_major_matrices(flag.contains("row")))
            }
            "-force-glsl-scalar-layout" => self.plan.set(|c| c.buffer_layout(BufferLayout::Scalar)),
            "-preserve-params" => self.plan.set(|c| c.preserve_bindings(true)),
            "-O0" => self.plan.set(|c| c.optimization(Optimization::None)),
            "-O" | "-O1" | "-O2" | "-O3" => self.plan.set(|c| c.optimization(Optimization::Speed)),
            "-g0" => self.plan.set(|c| c.debug_info(DebugInfo::Standard)),
            "-g1" => self.plan.set(|c| c.debug_info(DebugInfo::Lines)),
            "-g" | "-g2" | "-g3" => self.plan.set(|c| c.debug_info(DebugInfo::NonSemanticWithSource)),
            _ if flag.starts_with("-W") || is_in(IDLE) => {}
            _ if is_in(IDLE_WITH_VALUE) => _ = arguments.value(flag, flag)?,
            _ if registers::read_vulkan_flag(&mut self.plan, flag, arguments)? => {}
            _ => self.read_with_value(flag, arguments)?,
        }
        Ok(())
    }

    fn read_with_value(&mut self, argument: &str, arguments: &mut Arguments) -> Result<(), Failure> {
        let flag = ["-D", "-I"].into_iter().find(|flag| argument.starts_with(flag)).unwrap_or(argument);
        let mut text = || arguments.text(argument, flag);
        match flag {
            "-o" => self.output = Some(arguments.value(argument, flag)?.into()),
            "-depfile" => self.depfile = Some(arguments.value(argument, flag)?.into()),
            "-I" => arguments.value(argument, flag).map(|dir| self.plan.set(|c| c.include_dir(dir)))?,
            "-D" => self.plan.define(&text()?),
            "-entry" if self.function.is_some() => {
                return Err("a module has one entry point: compile each by itself".to_owned());
            }
            "-entry" => self.function = Some(text()?),
            "-stage" => self.stage = Some(arguments::stage(flag, &text()?)?),
            "-target" => {
                let (name, formats) = (
                    text()?,
                    [("spirv", Format::Binary), ("spirv-asm", Format::Assembly), ("spirv-assembly", Format::Assembly)],
                );
                let format = formats.into_iter().find(|row| row.0 == name);
                self.format =
                    Some(choice(format, flag, &name, "spirv or spirv-asm, since this compiler writes only SPIR-V")?.1);
            }
            "-fp-mode" | "-floating-point-mode" => {
                text().map(|mode| self.plan.set(|c| c.precise_arithmetic(mode == "precise")))?
            }
            "-lang" => text().and_then(|name| {
                choice(matches!(&*name, "slang" | "hlsl").then_some(()), flag, &name, "slang or hlsl")
            })?,
            "-profile" | "-capability" => {
                self.has_profile |= flag == "-profile";
                text()?.split('+').for_each(|name| self.add_profile_or_capability(name));
            }
            // The other values are slangc's numbers for its own warnings.
            "-warnings-as-errors" => {
                if text()? == "all" {
                    self.plan.set(|c| c.warnings_as_errors(true));
                }
            }
            "-bindless-space-index" => {
                arguments.number(flag).map(|set| self.plan.set(|c| c.bind(glslc_rs::Bindable::ResourceHeap, set, 0)))?
            }
            _ => return Err(arguments::unknown(flag, HELP)),
        }
        Ok(())
    }

    fn add_profile_or_capability(&mut self, name: &str) {
        self.profile_stage = Profile::from_name(name).and_then(|profile| profile.stage).or(self.profile_stage);
        self.version = self.version.max(named_version(name));
        self.plan.add_capability(name);
    }

    /// A capability only ever raises the version, and without a profile that starts at the default.
    fn spirv_version(&self) -> Option<SpirvVersion> {
        self.version.max((!self.has_profile).then_some(SpirvVersion::V1_5))
    }

    fn into_plan(mut self) -> Result<Plan, Failure> {
        if let Some(version) = self.spirv_version() {
            self.plan.set(|c| c.spirv_version(version));
        }
        let [input] = &self.inputs[..] else {
            return Err("there must be one input file: `import` the others".to_owned());
        };
        let by_name = self
            .output
            .as_ref()
            .filter(|path| path.extension().is_some_and(|own| own == "spv"))
            .map(|_| Format::Binary);
        let product = if self.is_preprocessing {
            Some(Product::Preprocessed)
        } else {
            self.format.or(by_name).map(Product::Module)
        };
        self.plan.product = product.ok_or("this compiler writes only SPIR-V: add `-target spirv`")?;
        if let Some(name) = &self.function {
            self.plan.set(|c| c.source_entry_point(name));
        }
        self.plan.set(|c| c.keep_entry_point_name(self.keeps_name));
        let output = self.output.unwrap_or_else(|| STREAM.into());
        let depfile = self.depfile.map(|path| Depfile { path, target: output.clone(), is_escaped: true });
        let stage = self.stage.or(self.profile_stage);
        self.plan.jobs = vec![Job { input: input.clone(), stage, language: None, output: Some(output), depfile }];
        Ok(self.plan)
    }
}

fn named_version(name: &str) -> Option<SpirvVersion> {
    match name.strip_prefix("spirv_")? {
        "latest" => Some(SpirvVersion::V1_6),
        number => SpirvVersion::from_name(&number.replace('_', ".")),
    }
}

impl Plan {
    /// The other names only allow what a shader can use anyway.
    pub fn add_capability(&mut self, name: &str) {
        match (named_version(name), name) {
            (Some(version), _) => self.set(|c| c.spirv_version(version)),
            (_, "vk_mem_model") => self.set(|c| c.vulkan_memory_model(true)),
            (_, "spvDescriptorHeapEXT") => self.set(|c| c.descriptor_heaps(true)),
            _ => {}
        }
    }
}
