//! Reads glslc's flags.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use glslc_rs::{DebugInfo, Language, Lint, Optimization, ResourceKind, SpirvVersion, Stage, Target, Warnings};

use crate::arguments::{self, Arguments, choice, number};
use crate::formats::Format;
use crate::messages::{Failure, Style};
use crate::plan::{self, Depfile, Job, Linking, Plan, Product, Request, STREAM};
use crate::{limits, registers};

const HELP: &str = include_str!("glslc.txt");

/// Where several are asked for, the last in this list wins.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Mode {
    #[default]
    Link,
    Compile,
    Assembly,
    Check,
    Reflection,
    Preprocess,
    Dependencies,
}

#[derive(Default)]
struct Flags {
    plan: Plan,
    mode: Mode,
    inputs: Vec<(PathBuf, Option<Stage>, Option<Language>)>,
    /// This and the next apply to the inputs that follow.
    stage: Option<Stage>,
    language: Option<Language>,
    output: Option<PathBuf>,
    format: Option<Format>,
    writes_depfile: bool,
    depfile: Option<PathBuf>,
    rule_target: Option<PathBuf>,
    is_silent: bool,
    has_target: bool,
}

pub fn parse(mut arguments: Arguments, plan: Plan) -> Result<Request, Failure> {
    let mut flags = Flags { plan, ..Flags::default() };
    let (mut batch, mut has_own_work) = (None, false);
    while let Some(argument) = arguments.next() {
        has_own_work |= argument != "--batch" && !argument.as_encoded_bytes().starts_with(b"-j");
        match argument.to_str() {
            Some(flag @ "--batch") => has_own_work |= batch.replace(arguments.value(flag, flag)?).is_some(),
            Some("-h" | "--help") => return Ok(Request::Print(HELP.to_owned())),
            Some("--version") => return Ok(Request::Print(format!("glslc-rs {}\n", env!("CARGO_PKG_VERSION")))),
            Some("--show-limits") => return Ok(Request::Print(limits::of_glslc())),
            Some(flag) if flag.starts_with('-') && flag != STREAM => flags.read(flag, &mut arguments)?,
            _ => flags.inputs.push((argument.into(), flags.stage, flags.language)),
        }
    }
    if let Some(file) = batch {
        let request = (!has_own_work).then(|| Request::Batch(file.into(), flags.plan.threads));
        return request.ok_or_else(|| "`--batch` takes one file, and no other flag but `-j`".to_owned());
    }
    flags.check()?;
    let plan = flags.into_plan();
    if plan.linking.is_none() {
        plan::check_outputs(&plan.jobs).map_err(|failure| failure + ": use `-o` for each")?;
    }
    Ok(Request::Compile(plan.into()))
}

impl Flags {
    fn read(&mut self, flag: &str, arguments: &mut Arguments) -> Result<(), Failure> {
        match flag {
            "-c" => self.mode = self.mode.max(Mode::Compile),
            "-S" => self.mode = self.mode.max(Mode::Assembly),
            "--reflect" => self.mode = self.mode.max(Mode::Reflection),
            "--check" => self.mode = self.mode.max(Mode::Check),
            "--link" => _ = self.plan.linking.get_or_insert_default(),
            "--lto" => self.plan.linking = Some(Linking { drops_unread_outputs: true, ..Linking::default() }),
            "-R" | "--relaxed" => {
                self.plan.set(|c| c.relaxed_rules(true).auto_bind_uniforms(true).auto_map_locations(true));
                self.has_target = true;
            }
            "-E" => self.mode = self.mode.max(Mode::Preprocess),
            "-M" | "-MM" => self.mode = Mode::Dependencies,
            "-MD" => self.writes_depfile = true,
            "-w" => self.is_silent = true,
            "-Wall" => self.plan.set(|c| c.warnings(Warnings::All)),
            "-Werror" => self.plan.set(|c| c.warnings_as_errors(true)),
            _ if flag.starts_with("-W") => {
                let (name, enable) = flag.strip_prefix("-Wno-").map_or((&flag[2..], true), |name| (name, false));
                let names: Vec<String> = Lint::all().map(Lint::name).collect();
                let lint = choice(Lint::from_name(name), "-W", name, &format!("all, error, {}", names.join(", ")))?;
                self.plan.set(|c| c.lint(lint, enable));
            }
            "-O" => self.plan.set(|c| c.optimization(Optimization::Speed)),
            "-Os" => self.plan.set(|c| c.optimization(Optimization::Size)),
            "-O0" => self.plan.set(|c| c.optimization(Optimization::None)),
            "-g" => self.plan.set(|c| c.debug_info(DebugInfo::Lines)),
            "-gV" => self.plan.set(|c| c.debug_info(DebugInfo::NonSemantic)),
            "-gVS" => self.plan.set(|c| c.debug_info(DebugInfo::NonSemanticWithSource)),
            "-fpreserve-bindings" => self.plan.set(|c| c.preserve_bindings(true)),
            "-fauto-bind-uniforms" => self.plan.set(|c| c.auto_bind_uniforms(true)),
            "-fauto-map-locations" => self.plan.set(|c| c.auto_map_locations(true)),
            "-fauto-combined-image-sampler" => self.plan.set(|c| c.auto_combine_samplers(true)),
            "-fhlsl-offsets" => self.plan.set(|c| c.hlsl_offsets(true)),
            "-finvert-y" => self.plan.set(|c| c.invert_y(true)),
            "-fnan-clamp" => self.plan.set(|c| c.nan_clamp(true)),
            "-flimit-file" => limits::read_file(&mut self.plan, Path::new(&arguments.value(flag, flag)?))?,
            "-fhlsl-16bit-types" => self.plan.set(|c| c.hlsl_16bit_types(true)),
            // Registers always give bindings, and nothing describes a module for Direct3D's sake.
            "-fhlsl-iomap" | "-fhlsl_functionality1" | "-fhlsl-functionality1" => {}
            "-fuav-binding-base" => self.plan.shift_unordered(arguments.binding_base(flag)?),
            "-fresource-set-binding" => registers::read_set_bindings(&mut self.plan, flag, arguments)?,
            "-allow-glsl" => self.plan.set(|c| c.allow_glsl(true)),
            "-capability" => self.plan.add_capability(&arguments.text(flag, flag)?),
            _ if registers::read_vulkan_flag(&mut self.plan, flag, arguments)? => {}
            _ => match shifted_kind(flag) {
                Some(kind) => self.plan.shift_bindings(kind, arguments.binding_base(flag)?),
                None => self.read_with_value(flag, arguments)?,
            },
        }
        Ok(())
    }

    /// The flags whose value is joined to them, or is the next argument.
    fn read_with_value(&mut self, argument: &str, arguments: &mut Arguments) -> Result<(), Failure> {
        let flags = ["-o", "-I", "-D", "-x", "-j", "-MF", "-MT"];
        let Some(flag) = flags.into_iter().find(|flag| argument.starts_with(flag)) else {
            let (name, value) = argument.split_once('=').ok_or_else(|| unknown(argument))?;
            return self.read_assignment(name, value);
        };
        let value = arguments.value(argument, flag)?;
        match (flag, &*value.to_string_lossy()) {
            ("-o", _) => self.output = Some(PathBuf::from(&value)),
            ("-MF", _) => self.depfile = Some(PathBuf::from(&value)),
            ("-MT", _) => self.rule_target = Some(PathBuf::from(&value)),
            ("-I", _) => self.plan.set(|c| c.include_dir(&value)),
            ("-D", definition) => self.plan.define(definition),
            ("-j", count) => self.plan.threads = Some(choice(count.parse().ok(), flag, count, "a number above 0")?),
            (_, name) => self.language = Some(choice(Language::from_name(name), flag, name, "glsl, hlsl or slang")?),
        }
        Ok(())
    }

    fn read_assignment(&mut self, flag: &str, value: &str) -> Result<(), Failure> {
        match flag {
            "-fshader-stage" => self.stage = Some(arguments::stage(flag, value)?),
            "--target-env" => {
                let target = choice(
                    Target::from_name(value),
                    flag,
                    value,
                    "vulkan1.0 to vulkan1.4, webgpu, opengl or opengl-source",
                )?;
                self.has_target = true;
                self.plan.set(|c| c.target(target));
            }
            "--target-spv" => {
                let version = value.strip_prefix("spv").and_then(SpirvVersion::from_name);
                let version = choice(version, flag, value, "spv1.0 to spv1.6")?;
                self.plan.set(|c| c.spirv_version(version));
            }
            "-std" => arguments::glsl_version(flag, value).map(|version| self.plan.set(|c| c.glsl_version(version)))?,
            "--default-std" => arguments::glsl_version(flag, value)
                .map(|version| self.plan.set(|c| c.default_glsl_version(version)))?,
            "-mfmt" => {
                let formats = [("bin", Format::Binary), ("c", Format::Initializer), ("num", Format::Numbers)];
                let format = formats.into_iter().find(|row| row.0 == value);
                self.format = Some(choice(format, flag, value, "bin, c or num")?.1);
            }
            "-flimit" => limits::read(&mut self.plan, value)?,
            "-fmax-errors" => number(flag, value).map(|count| self.plan.set(|c| c.max_errors(count)))?,
            "-fmax-id-bound" => number(flag, value).map(|bound| self.plan.set(|c| c.max_id_bound(bound)))?,
            "--diagnostics-format" => {
                self.plan.style =
                    Some(choice(Style::from_name(value), flag, value, "rich, short, gnu, glslang or json")?);
            }
            "-fentry-point" => self.plan.set(|c| c.source_entry_point(value)),
            _ => return Err(unknown(&format!("{flag}={value}"))),
        }
        Ok(())
    }

    fn check(&self) -> Result<(), Failure> {
        let (links, lists_only) = (self.plan.linking.is_some(), self.mode == Mode::Dependencies);
        let is_several = self.inputs.len() > 1 && !links;
        let names_rule = self.depfile.is_some() || self.rule_target.is_some();
        let problems = [
            (self.inputs.is_empty(), "no input files"),
            (is_several && self.mode == Mode::Link, "several inputs need `-c`, or `--link` to make a program"),
            (links && self.mode >= Mode::Preprocess, "preprocessed text cannot be linked"),
            (self.mode == Mode::Check && (self.output.is_some() || self.writes_depfile), "`--check` writes no file"),
            (is_several && self.output.is_some(), "`-o` cannot name the outputs of several inputs"),
            (is_several && names_rule, "`-MF` and `-MT` need a single input"),
            (lists_only && self.writes_depfile, "`-M` and `-MD` exclude each other"),
            (names_rule && !lists_only && !self.writes_depfile, "`-MF` and `-MT` need `-M` or `-MD`"),
            (self.format.is_some() && self.mode > Mode::Compile, "`-mfmt` applies only to a SPIR-V binary"),
        ];
        problems.iter().find(|problem| problem.0).map_or(Ok(()), |problem| Err(problem.1.to_owned()))
    }

    fn into_plan(mut self) -> Plan {
        if self.is_silent || self.mode == Mode::Dependencies {
            self.plan.set(|c| c.warnings(Warnings::Off));
        }
        self.plan.set(|c| c.reflect(self.mode == Mode::Reflection));
        let is_glsl = |(input, _, language): &(PathBuf, _, Option<Language>)| {
            language.or_else(|| Language::from_path(input)).unwrap_or_default() == Language::Glsl
        };
        if self.mode == Mode::Check && !self.has_target && self.inputs.iter().all(is_glsl) {
            self.plan.set(|c| c.target(Target::OpenGlSource));
        }
        self.plan.jobs = self
            .inputs
            .iter()
            .map(|(input, stage, language)| Job { language: *language, ..self.job(input, *stage) })
            .collect();
        self.plan.product = match self.mode {
            Mode::Link | Mode::Compile => Product::Module(self.format.unwrap_or(Format::Binary)),
            Mode::Assembly => Product::Module(Format::Assembly),
            Mode::Check => Product::Verdict,
            Mode::Reflection => Product::Reflection,
            Mode::Preprocess | Mode::Dependencies => Product::Preprocessed,
        };
        self.plan
    }

    fn job(&self, input: &Path, stage: Option<Stage>) -> Job {
        let own_name = || output_name(input, if self.mode == Mode::Assembly { ".spvasm" } else { ".spv" });
        let output = self.output.clone().unwrap_or_else(|| match self.mode {
            Mode::Link if self.plan.linking.is_none() => "a.spv".into(),
            Mode::Link | Mode::Compile | Mode::Assembly => own_name(),
            Mode::Check | Mode::Reflection | Mode::Preprocess | Mode::Dependencies => STREAM.into(),
        });
        let rule =
            |path, target| Depfile { path, target: self.rule_target.clone().unwrap_or(target), is_escaped: false };
        let (output, depfile) = match self.mode {
            Mode::Dependencies => (None, Some(rule(output, own_name()))),
            _ if self.writes_depfile => {
                let target = self.output.clone().unwrap_or_else(own_name);
                let path = self.depfile.clone().unwrap_or_else(|| with_suffix(target.clone().into(), ".d"));
                (Some(output), Some(rule(path, target)))
            }
            _ => (Some(output), None),
        };
        Job { input: input.to_owned(), stage, language: None, output, depfile }
    }
}

fn shifted_kind(flag: &str) -> Option<ResourceKind> {
    Some(match flag.strip_prefix("-f")?.strip_suffix("-binding-base")? {
        "sampler" => ResourceKind::Sampler,
        "texture" => ResourceKind::Texture,
        "image" => ResourceKind::Image,
        "ubo" | "cbuffer" => ResourceKind::UniformBuffer,
        "ssbo" => ResourceKind::StorageBuffer,
        _ => return None,
    })
}

fn unknown(argument: &str) -> Failure {
    if HELP.contains(&format!(" {argument}=")) {
        format!("`{argument}` needs a value after `=`")
    } else {
        arguments::unknown(argument, HELP)
    }
}

/// The extensions of the six oldest stages are kept, and any other is replaced.
fn output_name(input: &Path, suffix: &str) -> PathBuf {
    use Stage::*;
    let stage = Stage::from_path(input);
    let is_kept = matches!(stage, Some(Vertex | TessControl | TessEvaluation | Geometry | Fragment | Compute));
    let kept = if is_kept { input.file_name() } else { input.file_stem() };
    with_suffix(kept.unwrap_or_default().to_owned(), suffix)
}

fn with_suffix(mut name: OsString, suffix: &str) -> PathBuf {
    name.push(suffix);
    name.into()
}
