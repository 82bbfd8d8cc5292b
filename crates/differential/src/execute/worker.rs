//! The child process that talks to the driver.

use std::path::Path;

use anyhow::Result;
use device::Device;

use super::inputs::Setup;
use super::{Job, reflect};
use crate::verdict::Class;

pub const COMMAND: &str = "device-worker";

/// Answers the jobs in the folder, starting with `first`.
pub fn run(folder: &Path, first: usize) -> Result<()> {
    let mut device = Device::open()?;
    let mut jobs = (first..).map(|number| Job::new(folder, number)).take_while(|job| job.ours.exists());
    jobs.try_for_each(|job| answer(&job, &mut device))
}

fn answer(job: &Job, device: &mut Device) -> Result<()> {
    let reference = read_words(&job.reference)?;
    let blocks = reflect::blocks(&reference)?;
    let mut setup = Setup::new(&blocks, device.address());
    setup.inputs.specialization = read_words(&job.specialization)?.chunks(2).map(|it| (it[0], it[1])).collect();

    let mut dispatch = |module: &[u32], class, whose| -> Result<Option<Vec<u8>>> {
        job.set_answer(Some((class, &format!("the driver crashes or hangs on {whose}"))))?;
        match device.dispatch(module, &setup.inputs) {
            Ok(memory) => Ok(Some(memory)),
            Err(error) => job.set_answer(Some((class, &format!("the driver refuses {whose}: {error}")))).map(|()| None),
        }
    };
    let Some(expected) = dispatch(&reference, Class::Unjudged, "the reference's module")? else { return Ok(()) };
    let Some(actual) = dispatch(&read_words(&job.ours)?, Class::Crash, "our module alone")? else { return Ok(()) };
    let difference = setup.first_difference(&expected, &actual);
    job.set_answer(difference.as_deref().map(|message| (Class::Wrong, message)))
}

fn read_words(path: &Path) -> Result<Vec<u32>> {
    Ok(std::fs::read(path)?.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}
