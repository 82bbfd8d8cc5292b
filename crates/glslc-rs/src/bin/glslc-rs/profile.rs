//! Direct3D's profiles, such as `ps_6_0`, which both DXC and slangc take.

use glslc_rs::Stage;

const KINDS: [(&str, Option<Stage>); 9] = [
    ("vs", Some(Stage::Vertex)),
    ("hs", Some(Stage::TessControl)),
    ("ds", Some(Stage::TessEvaluation)),
    ("gs", Some(Stage::Geometry)),
    ("ps", Some(Stage::Fragment)),
    ("cs", Some(Stage::Compute)),
    ("as", Some(Stage::Task)),
    ("ms", Some(Stage::Mesh)),
    ("lib", None),
];

#[derive(Clone, Copy)]
pub struct Profile {
    /// None for a library.
    pub stage: Option<Stage>,
    /// The major and the minor number of the shader model, unless it has another form, as in `lib_6_x`.
    pub model: Option<(u32, u32)>,
}

impl Profile {
    pub fn from_name(name: &str) -> Option<Self> {
        let (kind, model) = name.split_once('_')?;
        let model = model.split_once('_').and_then(|(major, minor)| major.parse().ok().zip(minor.parse().ok()));
        KINDS.iter().find(|row| row.0 == kind).map(|&(_, stage)| Self { stage, model })
    }
}
