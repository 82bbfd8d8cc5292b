//! Needs a device that wgpu can use, such as lavapipe.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

#[test]
fn the_pixel_follows_each_change_of_the_shader() {
    let (folder, fragment) = (tempfile::tempdir().unwrap(), include_str!("../shaders/pixel.frag"));
    let save = |name: &str, text: &str| {
        std::fs::write(folder.path().join("new"), text).unwrap();
        std::fs::rename(folder.path().join("new"), folder.path().join(name)).unwrap();
    };
    save("pixel.vert", include_str!("../shaders/pixel.vert"));
    save("pixel.frag", fragment);
    let mut example =
        Command::new(env!("CARGO_BIN_EXE_wgpu-example")).arg(folder.path()).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(example.stdout.take().unwrap()).lines().map_while(Result::ok);
    let mut seen = Vec::from_iter(lines.next());
    for (old, new) in [("block.steps", "blok.steps"), ("block.scales[1]", "block.scales[0]")] {
        save("pixel.frag", &fragment.replace(old, new));
        seen.extend(lines.next());
    }
    let _ = (example.kill(), example.wait());
    // The picture is (10, 20, 40, 50), and the example overrides `MODE` with 4.
    assert_eq!([&seen[0], &seen[2]], ["[20, 60, 20, 250]", "[20, 60, 10, 250]"]);
    assert!(seen[1].contains("did you mean `block`?"), "{}", seen[1]);
}
