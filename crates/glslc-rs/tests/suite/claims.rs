//! What a shader's comments claim of its module, where no reference compiler gives a recording.
//!
//! `// HAS: text` needs a fact that holds the text, and `// LACKS: text` forbids one. `...` stands for any text.

use anyhow::{Result, ensure};
use testkit::{Facts, Module};

pub fn check(source: &str, facts: &Facts) -> Result<()> {
    ensure!(source.contains("// HAS: "), "the shader has no HAS comment");
    let sentences = Vec::from_iter(facts.sentences());
    let broken = broken(source, &sentences);
    ensure!(broken.is_empty(), "{}\nThe facts are:\n  {}", broken.join("\n"), sentences.join("\n  "));
    Ok(())
}

/// Each pattern must be in some fact of the module, or in none if it starts with `!`.
#[track_caller]
pub fn assert_facts(module: &[u8], patterns: &[&str]) {
    let facts = Facts::of(&Module::parse(module).unwrap());
    let sentences = Vec::from_iter(facts.sentences());
    for claim in patterns {
        let (is_wanted, pattern) = claim.strip_prefix('!').map_or((true, *claim), |pattern| (false, pattern));
        assert!(sentences.iter().any(|own| holds(own, pattern)) == is_wanted, "`{claim}` fails in {sentences:#?}");
    }
}

fn broken(source: &str, sentences: &[&str]) -> Vec<String> {
    let mut broken = Vec::new();
    for (number, line) in (1..).zip(source.lines()) {
        for (marker, is_wanted, complaint) in [("// HAS: ", true, "no"), ("// LACKS: ", false, "some")] {
            if let Some((_, pattern)) = line.split_once(marker)
                && sentences.iter().any(|sentence| holds(sentence, pattern)) != is_wanted
            {
                broken.push(format!("line {number}: {complaint} fact has `{pattern}`"));
            }
        }
    }
    broken
}

fn holds(sentence: &str, pattern: &str) -> bool {
    pattern.split("...").try_fold(sentence, |rest, part| Some(rest.split_once(part)?.1)).is_some()
}

#[test]
fn a_claim_is_about_one_fact_and_keeps_its_order() {
    let facts = ["variable a [Binding 1]", "variable b [Binding 2]"];
    assert_eq!(broken("// HAS: a ...Binding 1]\nint b; // LACKS: b ...Binding 1]", &facts), [""; 0]);
    for claim in ["// HAS: a ...Binding 2]", "// HAS: Binding 1...variable", "// LACKS: b ...Binding 2]"] {
        assert_eq!(broken(claim, &facts).len(), 1, "{claim}");
    }
}
