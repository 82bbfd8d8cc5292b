//! The functions that set a shader's text and options.

use std::ffi::{c_char, c_int, c_uint};

use super::options::{Options, Switch};
use super::shader::Shader;
use super::source::Source;
use crate::boundary::slice;
use crate::{enums, text};

type Handle<'a> = Option<&'a Shader>;

fn set(shader: Handle, change: impl FnOnce(&mut Options)) {
    if let Some(shader) = shader {
        change(&mut shader.unit.lock().options);
    }
}

fn switch(shader: Handle, switch: Switch, enable: bool) {
    set(shader, |options| _ = if enable { options.switches.insert(switch) } else { options.switches.remove(&switch) });
}

macro_rules! texts {
    ($($function:ident => $field:ident,)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $function(shader: Handle, value: *const c_char) {
            // SAFETY: the header asks for a terminated string.
            set(shader, |options| options.$field = unsafe { text::terminated(value) }.into_owned());
        }
    )*};
}

texts! {
    glslang_shader_set_preamble => preamble,
    glslang_shader_set_entry_point => entry_point,
    glslang_shader_set_source_entry_point => source_entry_point,
    glslang_shader_set_default_uniform_block_name => uniform_block,
}

#[unsafe(no_mangle)]
extern "C" fn glslang_shader_set_glsl_version(shader: Handle, version: c_int) {
    set(shader, |options| options.version = version);
}

#[unsafe(no_mangle)]
extern "C" fn glslang_shader_set_invert_y(shader: Handle, enable: bool) {
    switch(shader, Switch::InvertY, enable);
}

#[unsafe(no_mangle)]
extern "C" fn glslang_shader_set_options(shader: Handle, bits: c_int) {
    use Switch::*;
    let all = [AutoMapBindings, AutoMapLocations, RelaxedRules, BindingsPerResourceType];
    set(shader, |options| {
        options.switches.extend((0..).zip(all).filter(|(bit, _)| bits >> bit & 1 != 0).map(|row| row.1))
    });
}

#[unsafe(no_mangle)]
extern "C" fn glslc_rs_shader_set_switch(shader: Handle, which: c_int, enable: bool) {
    use Switch::*;
    let all = [
        AutoMapBindings,
        AutoMapLocations,
        NanClamp,
        DiscardIsTerminate,
        CombineSamplers,
        InvertW,
        NoStorageFormat,
        FlattenUniformArrays,
    ];
    if let Some(which) = enums::row(&all, which) {
        switch(shader, which, enable);
    }
}

#[unsafe(no_mangle)]
extern "C" fn glslang_shader_set_default_uniform_block_set_and_binding(shader: Handle, own_set: u32, binding: u32) {
    // The C++ header sets one at a time, and leaves the other open.
    let given = |number| (number != u32::MAX).then_some(number);
    set(shader, |options| (options.uniform_set, options.uniform_binding) = (given(own_set), given(binding)));
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glslc_rs_shader_set_atomic_counter_block(shader: Handle, name: *const c_char, own_set: u32) {
    // SAFETY: the header asks for null or a terminated string.
    set(shader, |options| options.counter_block = Some((unsafe { text::terminated(name) }.into_owned(), own_set)));
}

#[unsafe(no_mangle)]
extern "C" fn glslang_shader_shift_binding(shader: Handle, ty: c_int, base: u32) {
    set(shader, |options| _ = options.shifts.insert((None, ty), base));
}

#[unsafe(no_mangle)]
extern "C" fn glslang_shader_shift_binding_for_set(shader: Handle, ty: c_int, base: u32, own_set: u32) {
    set(shader, |options| _ = options.shifts.insert((Some(own_set), ty), base));
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glslang_shader_set_resource_set_binding(
    shader: Handle,
    words: *const *const c_char,
    count: c_uint,
) {
    // SAFETY: the header asks for that many terminated strings.
    let words = unsafe { slice(words, count as usize).iter().map(|&word| text::terminated(word).into_owned()) };
    set(shader, |options| options.set_bindings = words.collect());
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glslang_shader_set_preprocessed_code(shader: Option<&mut Shader>, code: *const c_char) {
    let Some(shader) = shader else { return };
    // SAFETY: the header asks for a terminated string. It may be the shader's own, so it is copied first.
    let source = Source::of(unsafe { text::terminated_bytes(code) });
    shader.preprocessed = text::to_c(&String::from_utf8_lossy(&source.text));
    shader.unit.lock().replace_source(source);
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glslc_rs_shader_set_strings(
    shader: Handle,
    strings: *const *const c_char,
    lengths: *const c_int,
    names: *const *const c_char,
    count: c_int,
) {
    let (mut source, count) = (Source::default(), usize::try_from(count).unwrap_or(0));
    // SAFETY: the header asks for lists of that many, and for strings of their length or with a terminator.
    unsafe {
        let (lengths, names) = (slice(lengths, count), slice(names, count));
        for (index, &string) in slice(strings, count).iter().enumerate() {
            let length = lengths.get(index).and_then(|&length| usize::try_from(length).ok());
            let bytes = length.map_or_else(|| text::terminated_bytes(string), |length| text::bytes(string, length));
            source.push(bytes, &names.get(index).map(|&name| text::terminated(name)).unwrap_or_default());
        }
    }
    if let Some(shader) = shader {
        shader.unit.lock().replace_source(source);
    }
}
