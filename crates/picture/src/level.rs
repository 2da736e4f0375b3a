//! A whole level, layer by layer.

use navbake_notation::numbers::{significant, widen};

use crate::error::Error;
use crate::options::{Layer, Options};
use crate::scope::Scope;
use crate::sheet::Sheet;
use crate::subject::Subject;
use crate::view::View;
use crate::{features, ground, network};

/// Starts a picture with a level on it.
pub fn of_level(subject: &Subject, options: &Options) -> Result<Sheet, Error> {
    let Subject { name, nav, agent, .. } = *subject;
    let scope = Scope::new(subject, options)?;
    let width = options.width.unwrap_or(1000).clamp(200, 20_000);
    let mut sheet = Sheet::new(View::new(scope.bounds, width, nav.frame().is_y_down()));
    ground::draw(&mut sheet, subject, &scope);
    if scope.shows(Layer::Network) {
        network::draw(&mut sheet, agent, &scope);
    }
    features::draw(&mut sheet, subject, &scope);

    let [width, height] = [0, 1].map(|axis| scope.bounds[1][axis] - scope.bounds[0][axis]);
    let [width, height] = [width, height].map(|side| significant(side.into(), 4));
    let who = if nav.agents().len() > 1 { agent.name() } else { "agent" };
    sheet.set_title(format!(
        "{name}  ·  {width} × {height}  ·  {who} of radius {}",
        widen(agent.radius())
    ));
    sheet.show_legend(scope.shows(Layer::Legend));
    Ok(sheet)
}
