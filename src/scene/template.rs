//! Scenes to start from.

use super::Scene;
use crate::error::Result;

/// For each preset: a line `## name: summary`, a comment that names its bursts in order, and a scene that shows it well.
const TEMPLATES: &str = include_str!("templates.txt");

/// A [preset](crate::presets) in a scene that shows it well. An effect that is meant to play once is
/// repeated, and prewarmed to its best moment.
///
/// ```
/// let fire = emberlight::Template::all().find(|template| template.name() == "fire").unwrap();
/// assert!(fire.text()?.contains("[[effects.fire]]"));
/// # Ok::<(), emberlight::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Template {
    name: &'static str,
    summary: &'static str,
    scene: &'static str,
}

impl Template {
    /// One for each preset.
    pub fn all() -> impl Iterator<Item = Self> {
        TEMPLATES.split("## ").filter_map(|text| {
            let (heading, scene) = text.split_once('\n')?;
            let (name, summary) = heading.trim().split_once(": ")?;
            Some(Self { name, summary, scene })
        })
    }

    /// The name of its preset.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it shows, in a line.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// A scene file, with the effect written out in full. A comment on each burst's header says what it is.
    pub fn text(&self) -> Result<String> {
        let scene = Scene::parse(self.scene, self.name)?;
        let effect = scene.effect(self.name)?;
        let (mut text, mut names) = (format!("# {}\n", self.summary), self.burst_names());
        for line in scene.with_effect(self.name, effect)?.to_string().lines() {
            let name = line.starts_with("[[effects.").then(|| names.next()).flatten();
            text += &name.map_or_else(|| format!("{line}\n"), |name| format!("{line} # {name}\n"));
        }
        Ok(text)
    }

    fn burst_names(&self) -> impl Iterator<Item = &'static str> {
        self.scene.lines().take(1).flat_map(|line| line.trim_start_matches("# ").split(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_burst_has_one_name() {
        for template in Template::all() {
            let bursts = template.text().unwrap().matches("[[effects.").count();
            assert_eq!(template.burst_names().count(), bursts, "{}", template.name);
        }
    }
}
