//! The flags for bindings and layouts that DXC and slangc share, and glslc's and glslang's way to name registers.

use glslc_rs::{Bindable, BufferLayout, RegisterClass, Stage};

use crate::arguments::{Arguments, choice, number};
use crate::messages::Failure;
use crate::plan::Plan;

/// Returns whether the flag is one of those that start with `-fvk-`.
pub fn read_vulkan_flag(plan: &mut Plan, flag: &str, arguments: &mut Arguments) -> Result<bool, Failure> {
    let Some(name) = flag.strip_prefix("-fvk-") else { return Ok(false) };
    match name {
        "use-gl-layout" => plan.set(|c| c.buffer_layout(BufferLayout::Glsl)),
        "use-dx-layout" => plan.set(|c| c.buffer_layout(BufferLayout::Direct3d)),
        "use-scalar-layout" => plan.set(|c| c.buffer_layout(BufferLayout::Scalar)),
        "invert-y" => plan.set(|c| c.invert_y(true)),
        "use-dx-position-w" => plan.set(|c| c.invert_w(true)),
        "support-nonzero-base-vertex" => plan.set(|c| c.subtract_base_vertex(true)),
        "support-nonzero-base-instance" => plan.set(|c| c.subtract_base_instance(true)),
        "auto-shift-bindings" => plan.set(|c| c.shift_automatic_bindings(true)),
        "bind-globals" => bind(plan, Bindable::Globals, flag, arguments)?,
        "bind-resource-heap" => bind(plan, Bindable::ResourceHeap, flag, arguments)?,
        "bind-sampler-heap" => bind(plan, Bindable::SamplerHeap, flag, arguments)?,
        "bind-register" => {
            if let Bindable::Register(class, index, _) = register(flag, &arguments.text(flag, flag)?, None)? {
                bind(plan, Bindable::Register(class, index, arguments.number(flag)?), flag, arguments)?;
            }
        }
        _ => {
            let letter = name.strip_suffix("-shift").and_then(|letter| letter.parse().ok());
            let Some(class) = letter.and_then(RegisterClass::from_letter) else { return Ok(false) };
            let (amount, space) = (arguments.number(flag)?, arguments.text(flag, flag)?);
            let space = (space != "all").then(|| number(flag, &space)).transpose()?;
            plan.set(|c| c.register_shift(None, class, space, amount));
        }
    }
    Ok(true)
}

/// The binding comes before the set.
fn bind(plan: &mut Plan, what: Bindable, flag: &str, arguments: &mut Arguments) -> Result<(), Failure> {
    let (binding, set) = (arguments.number(flag)?, arguments.number(flag)?);
    plan.set(|c| c.bind(what, set, binding));
    Ok(())
}

fn register(flag: &str, name: &str, stage: Option<Stage>) -> Result<Bindable, Failure> {
    choice(Bindable::from_register(name, stage), flag, name, "a register, such as t0")
}

/// `[STAGE] REGISTER SET BINDING ...`, or `SET`.
pub fn read_set_bindings(plan: &mut Plan, flag: &str, arguments: &mut Arguments) -> Result<(), Failure> {
    let stage = arguments.next_if(|word| Stage::from_name(word).is_some()).and_then(|name| Stage::from_name(&name));
    if let Some(set) = arguments.next_if(|word| word.parse::<u32>().is_ok()) {
        return number(flag, &set).map(|set| plan.set(|c| c.default_set(stage, set)));
    }
    let mut next = Some(arguments.text(flag, flag)?);
    while let Some(name) = next {
        let (what, set, binding) = (register(flag, &name, stage)?, arguments.number(flag)?, arguments.number(flag)?);
        plan.set(|c| c.bind(what, set, binding));
        next = arguments.next_if(|word| Bindable::from_register(word, None).is_some());
    }
    Ok(())
}
