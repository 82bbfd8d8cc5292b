//! Reads the flags of glslangValidator.

use std::path::{Path, PathBuf};

use glslc_rs::{DebugInfo, GlslVersion, Language, Optimization, ResourceKind, SpirvVersion, Stage, Target, Warnings};

use crate::arguments::{self, Arguments, choice};
use crate::formats::Format;
use crate::limits;
use crate::messages::{Failure, Style};
use crate::plan::{self, Depfile, Job, Linking, Plan, Product, Request, STREAM};

const HELP: &str = include_str!("glslang.txt");
/// The release whose flags these are. Builds compare it with their minimum.
const GLSLANG_VERSION: &str = "11:16.6.0";

/// The flags of that release which ask for what this compiler does not have.
const NOT_PROVIDED: &str = "-i -m --absolute-path --bindings-per-resource-type --dump-builtin-symbols \
    --flatten-uniform-array --flatten-uniform-arrays --fua --hlsl-dx9-compatible --no-link --no-storage-format --nsf \
    --reflect-basic-array-suffix --reflect-intermediate-io --reflect-separate-buffers --reflect-strict-array-suffix \
    --reflect-unwrap-io-blocks --set-block-backing --sbs";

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
    links: bool,
    validates_io: bool,
    numbers_together: bool,
    linking: Linking,
}

pub fn parse(mut arguments: Arguments, plan: Plan) -> Result<Request, Failure> {
    let mut flags = Flags { plan, ..Flags::default() };
    // Unlike glslc, glslang keeps the names in an optimized module.
    flags.plan.set(|c| c.glslang_limits().debug_info(DebugInfo::Names));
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
            Some("-c") => return Ok(Request::Print(limits::of_glslang())),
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
            "-l" => self.links = true,
            "-q" => self.linking.prints_database = true,
            "--lto" => self.linking.drops_unread_outputs = true,
            "--validate-io" => self.validates_io = true,
            "--map-across-stages" => self.numbers_together = true,
            "-r" | "--relaxed-errors" => self.plan.set(|c| c.relaxed_errors(true)),
            "-C" => self.plan.set(|c| c.max_errors(0)),
            "-R" => self.plan.set(|c| c.relaxed_rules(true)),
            "-d" => GlslVersion::from_name("110")
                .into_iter()
                .for_each(|version| self.plan.set(|c| c.default_glsl_version(version))),
            "--keep-uncalled" | "--ku" => self.plan.set(|c| c.keep_uncalled(true)),
            "--spirv-val" => self.plan.set(|c| c.verify(true)),
            "--uniform-base" => arguments.number(flag).map(|base| self.plan.set(|c| c.uniform_location_base(base)))?,
            "--set-default-uniform-block" | "--sdub" => {
                let (name, set, binding) =
                    (arguments.text(flag, flag)?, arguments.number(flag)?, arguments.number(flag)?);
                self.plan.set(|c| c.default_uniform_block(name, set, binding));
            }
            "--set-atomic-counter-block" | "--sacb" => {
                let (name, set) = (arguments.text(flag, flag)?, arguments.number(flag)?);
                self.plan.set(|c| c.atomic_counter_block(name, set));
            }
            "-x" => _ = self.format.get_or_insert(Format::Numbers),
            "-D" => self.is_hlsl = true,
            "--hlsl-enable-16bit-types" => self.plan.set(|c| c.hlsl_16bit_types(true)),
            "--hlsl-dx-position-w" => self.plan.set(|c| c.invert_w(true)),
            "--hlsl-iomap" | "--hlsl-iomapper" | "--hlsl-iomapping" | "-fhlsl_functionality1" => {}
            "--shift-uav-binding" | "--shift-uav-bindings" | "--suavb" => {
                self.plan.shift_unordered(arguments.binding_base(flag)?)
            }
            "--resource-set-binding" | "--resource-set-bindings" | "--rsb" => {
                crate::registers::read_set_bindings(&mut self.plan, flag, arguments)?
            }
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
            // These ask for what is always done: columns, threads where they help, any set, and every member.
            "-t" | "--enhanced-msgs" | "--error-column" | "--relax-set-binding-limits" => {}
            "--reflect-all-block-variables" => {}
            _ if flag.starts_with("-u") || NOT_PROVIDED.split_whitespace().any(|known| known == flag) => {
                return Err(format!("`{flag}` is a flag of glslang that glslc-rs does not provide"));
            }
            _ => match shifted_kind(flag) {
                Some(kind) => {
                    self.plan.shift_bindings(kind, arguments.binding_base(flag)?);
                    if arguments.next_if(|word| word.parse::<u32>().is_ok()).is_some() {
                        return Err(format!("`{flag}` for a single set is a form that glslc-rs does not provide"));
                    }
                }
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

    fn check(&self, jobs: &[Job]) -> Result<(), Failure> {
        let has_several_stages = jobs.iter().any(|job| job.stage != jobs[0].stage);
        let problems = [
            (jobs.is_empty(), "no input files"),
            (self.output.is_some() && !self.writes_spirv, "`-o` needs `-V`, `-G` or `--target-env`"),
            (has_several_stages && self.output.is_some(), "several stages cannot be linked into one output"),
            (has_several_stages && self.depfile.is_some(), "`--depfile` needs a single stage"),
            (self.links && self.is_preprocessing, "`-E` and `-l` exclude each other"),
            (self.linking.prints_database && !self.links && !self.writes_spirv, "`-q` needs `-l`"),
        ];
        problems.iter().find(|problem| problem.0).map_or(Ok(()), |problem| Err(problem.1.to_owned()))
    }

    fn choose_entry_point(&mut self, is_hlsl: bool) -> Result<(), Failure> {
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
        if let Some(name) = self.entry_point.take().filter(|_| is_hlsl || self.source_entry_point.is_some()) {
            self.plan.set(|c| c.entry_point(name));
        }
        Ok(())
    }

    fn into_plan(mut self) -> Result<Plan, Failure> {
        self.plan.jobs = self.inputs.iter().map(|input| self.job(input)).collect::<Result<_, _>>()?;
        self.check(&self.plan.jobs)?;
        let is_hlsl = self.plan.jobs.iter().all(|job| job.language == Some(Language::Hlsl));
        self.choose_entry_point(is_hlsl)?;
        self.plan.set(|c| c.include_needs_extension(true));
        if !self.writes_spirv && !is_hlsl {
            self.plan.set(|c| c.target(Target::OpenGlSource));
        }
        self.plan.product = match () {
            _ if self.is_preprocessing => Product::Preprocessed,
            _ if self.writes_spirv => Product::Module(self.format.unwrap_or(Format::Binary)),
            _ => Product::Verdict,
        };
        let is_program = self.links || self.writes_spirv && (self.inputs.len() > 1 || self.linking.prints_database);
        let linking = Linking {
            is_lenient: true,
            allows_unfed_inputs: !self.validates_io,
            numbers_stages_apart: !self.numbers_together,
            ..self.linking
        };
        self.plan.linking = (is_program && !self.is_preprocessing).then_some(linking);
        self.plan.style = (self.plan.product == Product::Verdict).then_some(Style::Glslang);
        self.plan.announces = self.writes_spirv && !self.is_quiet && !self.is_preprocessing;
        (self.plan.glslang_include_dirs, self.plan.has_glslang_status) = (Some(self.include_dirs), true);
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
