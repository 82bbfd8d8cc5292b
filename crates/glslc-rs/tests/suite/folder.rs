//! A temporary folder of files, in which the binary runs.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use tempfile::TempDir;

use crate::COMPILER;

pub struct Folder(pub TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Self(folder)
    }

    pub fn run_as(&self, program: &Path, arguments: &str) -> Output {
        Command::new(program).args(arguments.split(' ')).current_dir(&self.0).output().unwrap()
    }

    /// The standard output of a run that succeeds in silence.
    pub fn succeed(&self, arguments: &str) -> Vec<u8> {
        let output = self.run_as(Path::new(COMPILER), arguments);
        assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(0), ""));
        output.stdout
    }

    /// The messages of a run that fails.
    pub fn fail(&self, arguments: &str) -> String {
        let output = self.run_as(Path::new(COMPILER), arguments);
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stderr).unwrap()
    }

    /// Runs the binary under another tool's name.
    pub fn run_named(&self, tool: &str, arguments: &str) -> Output {
        let program = self.0.path().join(format!("{tool}{EXE_SUFFIX}"));
        if !program.exists() {
            #[cfg(unix)]
            std::os::unix::fs::symlink(COMPILER, &program).unwrap();
            // A symbolic link needs a privilege there.
            #[cfg(windows)]
            fs::copy(COMPILER, &program).unwrap();
        }
        self.run_as(&program, arguments)
    }

    /// The module of a run under glslang's name, which succeeds.
    pub fn module_as_glslang(&self, arguments: &str) -> testkit::Module {
        let output = self.run_named("glslangValidator", &format!("-V -o out {arguments}"));
        assert!(output.status.success(), "{output:?}");
        testkit::Module::parse(&self.read("out")).unwrap()
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut names: Vec<_> = names.map(|name| name.strip_suffix(EXE_SUFFIX).unwrap_or(&name).to_owned()).collect();
        names.sort();
        names
    }
}
