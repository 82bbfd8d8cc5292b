//! Reads the common flags of glslangValidator.

use std::path::{Path, PathBuf};

use glslc_rs::{DebugInfo, Language, Optimization, ResourceKind, SpirvVersion, Stage, Target, Warnings};

use crate::arguments::{self, Arguments, choice};
use crate::formats::Format;
use crate::limits;
use crate::messages::Failure;
use crate::plan::{self, Depfile, Job, Plan, Product, Request, STREAM};

const HELP: &str = include_str!("glslang.txt");
/// The release whose flags these are. Builds compare it with their minimum.
const GLSLANG_VERSION: &str = "11:16.6.0";

#[derive(Default)]
struct Flags {
    plan: Plan,
    inputs: Vec<PathBuf>,
    include_dirs: Vec<PathBuf>,
    stage: Option<Stage>,
    writes_spirv: bool,
    is_preprocessing: bool,
    is_quiet: bool,
    output: Option<PathBuf>,
    format: Option<Format>,
    depfile: Option<PathBuf>,
    entry_point: Option<String>,
    source_entry_point: Option<String>,
    is_hlsl: bool,
}

pub fn parse(mut arguments: Arguments) -> Result<Request, Failure> {
    let mut flags = Flags::default();
    while let Some(argument) = arguments.next() {
        match argument.to_str() {
            Some("-h" | "--help") => return Ok(Request::Print(HELP.to_owned())),
            Some("-v" | "--version") => {
                let ours = env!("CARGO_PKG_VERSION");
                return Ok(Request::Print(format!(
                    "Glslang Version: {GLSLANG_VERSION}\nEmulated by glslc-rs {ours}\n"
                )));
            }
            Some("-dumpversion" | "-dumpfullversion") => return Ok(Request::Print(format!("{GLSLANG_VERSION}\n"))),
            Some("-c") => return Ok(Request::Print(limits::defaults())),
            // Long flags may be written in any case.
            Some(flag) if flag.starts_with("--") => flags.read(&flag.to_lowercase(), &mut arguments)?,
            Some(flag) if flag.starts_with('-') => flags.read(flag, &mut arguments)?,
            Some(path) if path.ends_with(".conf") => limits::read_file(&mut flags.plan, Path::new(path))?,
            _ => flags.inputs.push(argument.into()),
        }
    }
    flags.into_plan().map(|plan| Request::Compile(plan.into()))
}

impl Flags {
    fn read(&mut self, flag: &str, arguments: &mut Arguments) -> Result<(), Failure> {
        match flag {
            "-V" | "-V100" => self.writes_spirv = true,
            "-G" | "-G100" => self.set_target("opengl")?,
            "-H" => (self.writes_spirv, self.plan.prints_assembly) = (true, true),
            "--spirv-dis" => self.plan.prints_assembly = true,
            "-E" => self.is_preprocessing = true,
            "-x" => _ = self.format.get_or_insert(Format::Numbers),
            "-D" => self.is_hlsl = true,
            "--hlsl-enable-16bit-types" => self.plan.set(|c| c.hlsl_16bit_types(true)),
            "--hlsl-dx-position-w" => self.plan.set(|c| c.invert_w(true)),
            "--hlsl-iomap" | "--hlsl-iomapper" | "--hlsl-iomapping" | "-fhlsl_functionality1" => {}
            "--shift-uav-binding" | "--shift-uav-bindings" | "--suavb" => {
                self.plan.shift_unordered(arguments.binding_base(flag)?)
            }
            "--resource-set-binding" | "--rsb" => crate::registers::read_set_bindings(&mut self.plan, flag, arguments)?,
            "--stdin" => self.inputs.push(STREAM.into()),
            "--quiet" | "-s" => self.is_quiet = true,
            "-w" | "--suppress-warnings" => self.plan.set(|c| c.warnings(Warnings::Off)),
            "-O" => self.plan.set(|c| c.optimization(Optimization::Speed)),
            "-Os" => self.plan.set(|c| c.optimization(Optimization::Size)),
            "-Od" => self.plan.set(|c| c.optimization(Optimization::None)),
            "-g" => self.plan.set(|c| c.debug_info(DebugInfo::Lines)),
            "-gV" => self.plan.set(|c| c.debug_info(DebugInfo::NonSemantic)),
            "-gVS" => self.plan.set(|c| c.debug_info(DebugInfo::NonSemanticWithSource)),
            "-g0" => self.plan.set(|c| c.debug_info(DebugInfo::None)),
            "--amb" | "--auto-map-binding" | "--auto-map-bindings" => self.plan.set(|c| c.auto_bind_uniforms(true)),
            "--aml" | "--auto-map-locations" => self.plan.set(|c| c.auto_map_locations(true)),
            "--auto-sampled-textures" => self.plan.set(|c| c.auto_combine_samplers(true)),
            "--hlsl-offsets" => self.plan.set(|c| c.hlsl_offsets(true)),
            "--iy" | "--invert-y" => self.plan.set(|c| c.invert_y(true)),
            "--discard-is-terminate" => self.plan.set(|c| c.discard_is_terminate(true)),
            "--nan-clamp" => self.plan.set(|c| c.nan_clamp(true)),
            // These ask for what is always done: all errors, with columns, and threads where they help.
            "-C" | "-t" | "--enhanced-msgs" | "--error-column" => {}
            _ => match shifted_kind(flag) {
                Some(kind) => self.plan.shift_bindings(kind, arguments.binding_base(flag)?),
                None => self.read_with_value(flag, arguments)?,
            },
        }
        Ok(())
    }

    fn read_with_value(&mut self, argument: &str, arguments: &mut Arguments) -> Result<(), Failure> {
        let flag = ["-D", "-U", "-P", "-I"].into_iter().find(|flag| argument.starts_with(flag)).unwrap_or(argument);
        let mut text = || arguments.text(argument, flag);
        match flag {
            "-o" => self.output = Some(arguments.value(argument, flag)?.into()),
            "-I" => self.include_dirs.push(arguments.value(argument, flag)?.into()),
            "--depfile" => self.depfile = Some(arguments.value(argument, flag)?.into()),
            "-D" | "--d" | "--define-macro" => self.plan.define(&text()?),
            "-U" | "--u" | "--undef-macro" => text().map(|name| self.plan.set(|c| c.undefine(name)))?,
            "-P" | "--p" | "--preamble-text" => text().map(|text| self.plan.set(|c| c.preamble(&text)))?,
            "-S" => self.stage = Some(arguments::stage(flag, &text()?)?),
            "--target-env" => self.set_target(&text()?)?,
            "--client" => match &*text()? {
                "vulkan100" => self.writes_spirv = true,
                "opengl100" => self.set_target("opengl")?,
                other => choice(None, flag, other, "vulkan100 or opengl100")?,
            },
            "--vn" | "--variable-name" => self.format = Some(Format::Header(text()?)),
            "-e" | "--entry-point" => self.entry_point = Some(text()?),
            "--sep" | "--source-entrypoint" => self.source_entry_point = Some(text()?),
            "--glsl-version" => {
                let version = arguments::glsl_version(flag, &text()?)?;
                self.plan.set(|c| c.glsl_version(version));
            }
            _ => return Err(arguments::unknown(flag, HELP)),
        }
        Ok(())
    }

    fn set_target(&mut self, name: &str) -> Result<(), Failure> {
        self.writes_spirv = true;
        if let Some(version) = name.strip_prefix("spirv").and_then(SpirvVersion::from_name) {
            self.plan.set(|c| c.spirv_version(version));
            return Ok(());
        }
        let expected = "vulkan1.0 to vulkan1.4, opengl, or spirv1.0 to spirv1.6";
        choice(Target::from_name(name), "--target-env", name, expected)
            .map(|target| self.plan.set(|c| c.target(target)))
    }

    fn into_plan(mut self) -> Result<Plan, Failure> {
        let is_several = self.inputs.len() > 1;
        let problems = [
            (self.inputs.is_empty(), "no input files"),
            (self.output.is_some() && !self.writes_spirv, "`-o` needs `-V`, `-G` or `--target-env`"),
            (is_several && self.output.is_some(), "several inputs cannot be linked into one output"),
            (is_several && self.depfile.is_some(), "`--depfile` needs a single input"),
        ];
        if let Some((_, problem)) = problems.into_iter().find(|problem| problem.0) {
            return Err(problem.to_owned());
        }
        self.plan.jobs = self.inputs.iter().map(|input| self.job(input)).collect::<Result<_, _>>()?;
        let jobs = &self.plan.jobs;
        if self.writes_spirv && (1..jobs.len()).any(|at| jobs[..at].iter().any(|job| job.stage == jobs[at].stage)) {
            return Err("several inputs of one stage cannot be linked: join them with `#include`".to_owned());
        }
        self.plan.set(|c| c.include_needs_extension(true));
        let is_hlsl = self.plan.jobs.iter().all(|job| job.language == Some(Language::Hlsl));
        if let Some(name) = &self.source_entry_point {
            choice(
                (is_hlsl || name == "main").then_some(()),
                "--source-entrypoint",
                name,
                "main, where every GLSL shader starts",
            )?;
            self.plan.set(|c| c.source_entry_point(name));
        }
        // In GLSL, glslang renames only a function that it is told of.
        if let Some(name) = self.entry_point.filter(|_| is_hlsl || self.source_entry_point.is_some()) {
            self.plan.set(|c| c.entry_point(name));
        }
        if !self.writes_spirv && !is_hlsl {
            // A shader that is merely checked is taken for one of OpenGL, which needs no layouts.
            self.plan.set(|c| c.target(Target::OpenGl).auto_bind_uniforms(true).auto_map_locations(true));
        }
        let format = self.format.unwrap_or(Format::Binary);
        self.plan.product = if self.is_preprocessing { Product::Preprocessed } else { Product::Module(format) };
        self.plan.announces = self.writes_spirv && !self.is_quiet && !self.is_preprocessing;
        self.plan.glslang_include_dirs = Some(self.include_dirs);
        Ok(self.plan)
    }

    fn job(&self, input: &Path) -> Result<Job, Failure> {
        plan::require_source(input)?;
        let (inner, language) = (Language::from_path(input).and(input.file_stem()), Language::from_path(input));
        let language = if self.is_hlsl { Some(Language::Hlsl) } else { language };
        let stage = self.stage.or_else(|| Stage::from_path(inner.unwrap_or(input.as_os_str())));
        let stage = stage.ok_or_else(|| format!("the stage of `{}` is unknown: give it with `-S`", input.display()))?;
        let output = match &self.output {
            _ if self.is_preprocessing => Some(STREAM.into()),
            _ if !self.writes_spirv => None,
            named => Some(named.clone().unwrap_or_else(|| format!("{}.spv", stage.extension()).into())),
        };
        let depfile = self.depfile.clone().zip(output.clone());
        let depfile = depfile.map(|(path, target)| Depfile { path, target, is_escaped: true });
        Ok(Job { input: input.to_owned(), stage: Some(stage), language, output, depfile })
    }
}

fn shifted_kind(flag: &str) -> Option<ResourceKind> {
    let long_name = || flag.strip_prefix("--shift-")?.trim_end_matches('s').strip_suffix("-binding");
    Some(match long_name().unwrap_or(flag) {
        "sampler" | "--ssb" => ResourceKind::Sampler,
        "texture" | "--stb" => ResourceKind::Texture,
        "combined-sampler" | "--scsb" => ResourceKind::CombinedSampler,
        "image" | "--sib" => ResourceKind::Image,
        "ubo" | "cbuffer" | "--sub" | "--scb" => ResourceKind::UniformBuffer,
        "ssbo" | "--sbb" => ResourceKind::StorageBuffer,
        "as" | "--sab" => ResourceKind::AccelerationStructure,
        _ => return None,
    })
}
