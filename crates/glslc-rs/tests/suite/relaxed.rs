//! OpenGL's shaders under Vulkan's relaxed rules. The device tests run some.

use glslc_rs::{Compiler, Error, Module};

fn compile(compiler: Compiler, text: &str) -> Result<Module, Error> {
    compiler.relaxed_rules(true).reflect(true).compile_str("a.frag", text)
}

fn bindings(module: &Module) -> Vec<(&str, u32, u32)> {
    module.reflection().unwrap().bindings.iter().map(|own| (&*own.name, own.set, own.binding)).collect()
}

#[test]
fn loose_uniforms_are_laid_out_in_the_order_of_their_declarations() {
    let text = "#version 120\nuniform bool on; uniform sampler2D map; uniform vec3 tint; uniform float weights[];
        void main() { gl_FragColor = on ? texture2D(map, tint.xy) : vec4(weights[2]); }";
    let module = compile(Compiler::new(), text).unwrap();
    assert_eq!(bindings(&module), [("gl_DefaultUniformBlock", 0, 0), ("map", 0, 1)]);
    let members = &module.reflection().unwrap().bindings[0].block.as_ref().unwrap().members;
    let layout = members.iter().map(|member| (&*member.name, member.offset, member.size));
    assert_eq!(Vec::from_iter(layout), [("on", 0, 4), ("tint", 16, 12), ("weights", 32, 48)]);
}

#[test]
fn the_blocks_can_be_named_and_placed() {
    let text = "#version 450\nuniform float u; layout(binding = 3) uniform atomic_uint n;
        void main() { gl_FragDepth = u * atomicCounterIncrement(n); }";
    let compiler = Compiler::new().default_uniform_block("Loose", 1, 7).atomic_counter_block("Counters", 2);
    assert_eq!(bindings(&compile(compiler, text).unwrap()), [("Loose", 1, 7), ("Counters_3", 2, 3)]);
}

#[test]
fn a_block_that_is_only_named_keeps_its_automatic_binding() {
    let text = "#version 450\nuniform vec2 u; layout(binding = 0) uniform sampler2D s;
        void main() { gl_FragDepth = texture(s, u).x; }";
    let compiler = Compiler::new().auto_bind_uniforms(true).default_uniform_block("Loose", None, None);
    assert_eq!(bindings(&compile(compiler, text).unwrap()), [("s", 0, 0), ("Loose", 0, 1)]);
}

#[test]
fn counters_keep_their_offsets() {
    let counters = |second: u32| {
        let text = format!(
            "#version 450\nlayout(binding = 0, offset = 16) uniform atomic_uint a; layout(binding = 0) uniform atomic_uint b;
            layout(binding = 0, offset = {second}) uniform atomic_uint c[2]; void main() {{ atomicCounterIncrement(a); }}"
        );
        compile(Compiler::new(), &text)
    };
    let module = counters(4).unwrap();
    let block = module.reflection().unwrap().bindings[0].block.as_ref().unwrap();
    assert_eq!((Vec::from_iter(block.members.iter().map(|member| member.offset)), block.size), (vec![16, 20, 4], 24));
    let codes = [12, 2].map(|offset| counters(offset).unwrap_err().diagnostics()[0].code);
    assert_eq!(codes, [glslc_rs::code::OVERLAP, glslc_rs::code::LAYOUT]);
}

#[test]
fn kinds_that_opengl_numbers_apart_are_told_of_one_binding() {
    let text = "#version 450\nlayout(binding = 0) uniform U { vec2 u; }; layout(binding = 0) uniform sampler2D s;
        void main() { gl_FragDepth = texture(s, u).x; }";
    let message = "binding 0 of set 0 has a texture or sampler here, but a uniform buffer in the fragment shader";
    assert_eq!(compile(Compiler::new(), text).unwrap().warnings()[0].message, message);
    let shifted = Compiler::new().binding_base(None, glslc_rs::ResourceKind::UniformBuffer, 8);
    assert_eq!(compile(shifted, text).unwrap().warnings(), []);
}

#[test]
fn a_binding_that_would_be_lost_is_refused() {
    let text = "#version 450\nstruct S { sampler2D map; }; layout(binding = 4) uniform S s; void main() {}";
    assert_eq!(compile(Compiler::new(), text).unwrap_err().diagnostics()[0].code, glslc_rs::code::LAYOUT);
}

#[test]
fn an_initializer_that_the_host_must_now_write_gets_a_warning() {
    let module =
        compile(Compiler::new(), "#version 120\nuniform float u = 2.0; void main() { gl_FragDepth = u; }").unwrap();
    assert_eq!(module.warnings()[0].code, glslc_rs::code::INITIALIZER);
}

#[test]
fn samplers_in_structs_are_named_by_their_paths() {
    let text = |body: &str| {
        format!(
            "#version 400\nstruct S {{ sampler2D maps[2]; }}; uniform S all[2]; uniform int i; out vec4 c; void main() {{ c = {body}; }}"
        )
    };
    let names = |body: &str| {
        let module = compile(Compiler::new().auto_bind_uniforms(true).auto_map_locations(true), &text(body))?;
        let used = module.reflection().unwrap().bindings.iter().filter(|own| own.is_used && own.block.is_none());
        Ok::<_, Error>(used.map(|own| format!("{} {}", own.name, own.count.unwrap())).collect::<String>())
    };
    assert_eq!(names("texture(all[1].maps[0], vec2(0))").unwrap(), "all[1].maps[0] 1");
    assert_eq!(names("texture(all[i].maps[1], vec2(0))").unwrap(), "all[].maps[1] 2");
    assert_eq!(names("texture(all[0].maps[i], vec2(0))").unwrap(), "all[0].maps[] 2");
    assert_eq!(names("texture(all[i].maps[i], vec2(0))").unwrap_err().diagnostics()[0].code, glslc_rs::code::INDEX);
}

#[test]
fn without_the_rules_an_old_version_is_told_of_them() {
    let error = Compiler::new().compile_str("a.frag", "#version 100\nvoid main() {}").unwrap_err();
    assert!(error.to_string().contains("`#version 310 es`, or the relaxed rules (`-R`)"), "{error}");
}
