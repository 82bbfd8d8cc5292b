//! Programs from OpenGL, and programs of several units, give the right pixels and words on a device.

use device::{Device, Scene};
use glslc_rs::{Compiler, Linker, Optimization, Program, Stage, Target};

/// Covers the whole picture.
const TRIANGLE: [[f32; 4]; 3] = [[-1.0, -1.0, 0.0, 1.0], [3.0, -1.0, 0.0, 1.0], [-1.0, 3.0, 0.0, 1.0]];

/// What a host has, by the names that it used with OpenGL.
struct Host<'a> {
    attributes: &'a [(&'a str, [[f32; 4]; 3])],
    /// Each is the path of a member, and its bytes as floats.
    uniforms: &'a [(&'a str, &'a [f32])],
    textures: &'a [(&'a str, &'a [[f32; 4]])],
}

/// The offset of something such as `lights[1].power`.
fn offset_of(block: &glslc_rs::reflect::Struct, path: &str) -> usize {
    let (first, rest) = path.split_once('.').unwrap_or((path, ""));
    let (name, index) = first.trim_end_matches(']').split_once('[').unwrap_or((first, "0"));
    let member = block.members.iter().find(|member| member.name == name).unwrap();
    let start = member.offset + member.array.first().map_or(0, |array| array.stride * index.parse::<u64>().unwrap());
    start as usize + member.structure.as_ref().map_or(0, |inner| offset_of(inner, rest))
}

/// Everything is placed by reflection.
fn scene(program: &Program, host: &Host) -> Scene {
    let bindings = || program.reflection().bindings.iter().map(|shared| &shared.binding);
    let binding = |name: &str| bindings().find(|binding| binding.name == name).unwrap();
    let (uniforms, inputs) = (binding("gl_DefaultUniformBlock"), &program.reflection().stages[0].inputs);
    let block = uniforms.block.as_ref().unwrap();
    let mut bytes = vec![0; block.size as usize];
    for (path, floats) in host.uniforms {
        let value: Vec<u8> = floats.iter().flat_map(|float| float.to_le_bytes()).collect();
        bytes[offset_of(block, path)..][..value.len()].copy_from_slice(&value);
    }
    let location = |name: &str| inputs.iter().find(|input| input.name == name).unwrap().location;
    Scene {
        size: 2,
        attributes: host.attributes.iter().map(|&(name, values)| (location(name), values)).collect(),
        uniforms: (uniforms.binding, bytes),
        textures: host.textures.iter().map(|&(name, colors)| (binding(name).binding, colors.to_vec())).collect(),
    }
}

/// The same with and without the optimizer.
fn pixels(vertex: &str, fragment: &str, host: &Host) -> Vec<f32> {
    let [plain, optimized] = [Optimization::None, Optimization::Speed].map(|level| {
        let compiler = Compiler::new().relaxed_rules(true).optimization(level);
        let linker = Linker::new().drop_unread_outputs(level == Optimization::Speed);
        let program = linker.text(&compiler, "a.frag", fragment).text(&compiler, "a.vert", vertex).link().unwrap();
        program
            .modules()
            .iter()
            .for_each(|module| testkit::validate(&module.to_bytes(), &["--target-env=vulkan1.0"]).unwrap());
        let [vertex, fragment] = [Stage::Vertex, Stage::Fragment].map(|stage| program.module(stage).unwrap().words());
        Device::open().unwrap().draw(vertex, fragment, &scene(&program, host)).unwrap()
    });
    assert_eq!(plain, optimized);
    plain
}

#[test]
#[ignore = "needs a Vulkan device, and spirv-val on PATH"]
fn a_webgl_program_draws_as_it_is() {
    let vertex = "
        attribute vec4 position;
        attribute float weight;
        uniform vec2 shift;
        uniform float scale;
        varying vec3 unread;
        varying vec2 place;
        varying float share;
        void main() { unread = position.xyz; place = position.xy * scale + shift; share = weight; gl_Position = position; }";
    let fragment = "
        precision highp float;
        struct Light { float power; sampler2D map; };
        varying float share;
        varying vec2 place;
        uniform Light lights[2];
        uniform Light sun;
        uniform sampler2D sampler;
        uniform float scale;
        float lit(Light light) { return light.power * texture2D(light.map, place).r; }
        void main() {
            float sum = lit(sun);
            for (int i = 0; i < 2; i++) sum += lights[i].power * texture2D(lights[i].map, place).r;
            gl_FragColor = vec4(place, sum, share * scale + texture2D(sampler, place).g);
        }";
    let host = Host {
        attributes: &[("position", TRIANGLE), ("weight", [[0.25; 4]; 3])],
        uniforms: &[
            ("shift", &[10.0, 20.0]),
            ("scale", &[4.0]),
            ("sun.power", &[100.0]),
            ("lights[0].power", &[10.0]),
            ("lights[1].power", &[1.0]),
        ],
        textures: &[
            ("sun.map", &[[3.0; 4]]),
            ("lights[].map", &[[5.0; 4], [7.0; 4]]),
            ("sampler", &[[0.0, 0.5, 0.0, 0.0]]),
        ],
    };
    let expected = [[8.0, 18.0], [12.0, 18.0], [8.0, 22.0], [12.0, 22.0]].map(|[x, y]| [x, y, 357.0, 1.5]);
    assert_eq!(pixels(vertex, fragment, &host), expected.as_flattened());
}

#[test]
#[ignore = "needs a Vulkan device, and spirv-val on PATH"]
fn fixed_function_state_becomes_ordinary_inputs_and_uniforms() {
    let vertex = "#version 110
        void main() {
            gl_TexCoord[0] = gl_MultiTexCoord0;
            gl_TexCoord[2] = gl_Vertex;
            gl_FrontColor = gl_Color * gl_LightSource[1].diffuse;
            gl_Position = ftransform();
        }";
    let fragment = "#version 120
        void main() { gl_FragData[0] = vec4(gl_Color.r, gl_TexCoord[0].t, gl_DepthRange.far, gl_Fog.density); }";
    let halved = TRIANGLE.map(|[x, y, z, w]| [x / 2.0, y / 2.0, z, w]);
    let doubling = [[2.0, 0.0, 0.0, 0.0], [0.0, 2.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [0.0, 0.0, 0.0, 1.0]];
    let host = Host {
        attributes: &[("gl_Vertex", halved), ("gl_Color", [[3.0; 4]; 3]), ("gl_MultiTexCoord0", TRIANGLE)],
        uniforms: &[
            ("gl_ModelViewProjectionMatrix", doubling.as_flattened()),
            ("gl_LightSource[1].diffuse", &[5.0; 4]),
            ("gl_DepthRange.far", &[0.75]),
            ("gl_Fog.density", &[9.0]),
        ],
        textures: &[],
    };
    assert_eq!(pixels(vertex, fragment, &host), [-0.5, -0.5, 0.5, 0.5].map(|y| [15.0, y, 0.75, 9.0]).as_flattened());
}

#[test]
#[ignore = "needs a Vulkan device, and spirv-val on PATH"]
fn units_share_globals_and_keep_their_own_overloads_and_macros() {
    let first = "#version 450
        #define STEP 1
        struct Pair { int a, b; };
        layout(binding = 0) buffer Out { int words[]; } first;
        int counter;
        int table[];
        int pick(int x) { return STEP; }
        Pair make();
        void main() {
            table[1] = 5;
            Pair pair = make();
            first.words[0] = pair.a; first.words[1] = pair.b; first.words[2] = counter; first.words[3] = table[1] + pick(0);
        }";
    let second = "#version 430
        #define STEP 2
        struct Pair { int a, b; };
        layout(binding = 0) buffer Out { int words[]; } second;
        int counter = 40;
        int table[4];
        int pick(float x) { return 10 * STEP; }
        Pair make() { counter += STEP; second.words[4] = table.length(); return Pair(pick(0), table[1]); }";
    let compiler = Compiler::new().target(Target::Vulkan1_3);
    let program = Linker::new().text(&compiler, "a.comp", first).text(&compiler, "b.comp", second).link().unwrap();
    assert_eq!(device::run(program.modules()[0].words(), &[]).unwrap()[..5], [20, 5, 42, 6, 4]);
}

#[test]
#[ignore = "needs a Vulkan device, and spirv-val on PATH"]
fn atomic_counters_live_in_a_buffer() {
    let text = "#version 460
        layout(local_size_x = 8) in;
        layout(binding = 0) uniform atomic_uint up;
        layout(binding = 0) uniform atomic_uint down[2];
        layout(binding = 0) uniform atomic_uint seen;
        void drop(atomic_uint counter) { atomicCounterDecrement(counter); }
        void main() {
            atomicCounterIncrement(up);
            drop(down[gl_LocalInvocationIndex / 6]);
            memoryBarrierAtomicCounter();
            barrier();
            atomicCounterAdd(seen, atomicCounter(up));
        }";
    let module = Compiler::new().target(Target::Vulkan1_3).relaxed_rules(true).compile_str("a.comp", text).unwrap();
    assert_eq!(device::run(module.words(), &[]).unwrap()[..4], [8, -6_i32 as u32, -2_i32 as u32, 64]);
}
