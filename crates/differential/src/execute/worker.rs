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

    job.set_answer(Some((Class::Unjudged, "the driver fails on the reference's module")))?;
    let Ok(expected) = device.dispatch(&reference, &setup.inputs) else { return Ok(()) };
    job.set_answer(Some((Class::Crash, "the driver fails on our module alone")))?;
    let Ok(actual) = device.dispatch(&read_words(&job.ours)?, &setup.inputs) else { return Ok(()) };
    let difference = setup.first_difference(&expected, &actual);
    job.set_answer(difference.as_deref().map(|message| (Class::Wrong, message)))
}

fn read_words(path: &Path) -> Result<Vec<u32>> {
    Ok(std::fs::read(path)?.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}
