//! The web page, which `web/test/measure.js` opens in Chromium.

use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::json;

use super::{IDLE_FOR, SCREENS, SETTLE, STARTS};
use crate::figure::Figure;
use crate::{toolchain, web};

#[derive(Deserialize)]
struct Measured {
    /// In seconds.
    starts: Vec<f64>,
    /// For each screen, that of the page and that of the drawing.
    loads: Vec<(f64, f64)>,
}

pub(super) fn figures() -> Result<Vec<Figure>> {
    let size = web::build_site()?;
    let plan = json!({
        "starts": STARTS,
        "screens": SCREENS,
        "settleMs": SETTLE.as_millis(),
        "idleMs": IDLE_FOR.as_millis(),
    });
    let mut node = toolchain::node_tool("node")?;
    node.arg(crate::root().join("web/test/measure.js"));
    let output = node.arg(plan.to_string()).stderr(Stdio::inherit());
    let Measured { starts, loads } =
        serde_json::from_slice(&output.output()?.stdout).context("the page was not measured")?;
    let starts = starts.into_iter().map(Duration::from_secs_f64).collect();
    // With no graphics card, one frame takes Chromium half a second.
    let drawn = loads.iter().map(|(page, drawing)| page + drawing);
    let drawn = drawn.fold(0.0, f64::max);
    let drawn = Figure::new("page: the same with its drawing in software", drawn, "%");
    let loads = loads.into_iter().map(|(page, _)| page).collect();
    let figures = super::summary("page", starts, loads);
    Ok(figures.into_iter().chain([drawn, size]).collect())
}
