//! Our module for each shader in `testdata/golden` must be valid for its target.

use testkit::{check_each, compile, validate};

use crate::COMPILER;

#[test]
#[ignore = "needs spirv-val on PATH"]
fn modules_are_valid() {
    check_each("golden", |shader| validate(&compile(COMPILER, shader, &[])?.into_module()?, &shader.flags()));
}

#[test]
#[ignore = "needs spirv-val on PATH"]
fn modules_stay_valid_with_optimization_and_debug_information() {
    for flags in [&["-O"][..], &["-Os", "-g"], &["-gVS"], &["-O", "-gV"]] {
        check_each("golden", |shader| validate(&compile(COMPILER, shader, flags)?.into_module()?, &shader.flags()));
    }
}
