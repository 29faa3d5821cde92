//! Reads the values of flags.

use wits::{Material, SnapRange, UpAxis, Vec3};

/// A finite number, also with the minus sign of a word processor.
pub(crate) fn number(text: &str) -> Result<f32, String> {
    let parsed = text.trim().replace('−', "-").parse::<f32>().ok();
    parsed
        .filter(|value| value.is_finite())
        .ok_or_else(|| format!("{:?} is not a finite number", text.trim()))
}

/// `X,Y,Z`, also in the brackets that it has when copied from JSON.
pub(crate) fn point(text: &str) -> Result<Vec3, String> {
    match text.trim().trim_matches(['[', ']', '(', ')']).split(',').collect::<Vec<_>>()[..] {
        [x, y, z] => Ok(Vec3::new(number(x)?, number(y)?, number(z)?)),
        _ => Err("expected three numbers with commas and no spaces, such as -3,0,2.5 (Y is up)"
            .to_owned()),
    }
}

pub(crate) fn snap_range(text: &str) -> Result<SnapRange, String> {
    let (horizontal, vertical) = text.split_once(',').unwrap_or((text, text));
    let (horizontal, vertical) = (number(horizontal)?, number(vertical)?);
    if horizontal.min(vertical) < 0.0 {
        return Err("a distance cannot be negative".to_owned());
    }
    Ok(SnapRange { horizontal, vertical })
}

pub(crate) fn up_axis(text: &str) -> Result<UpAxis, String> {
    match text {
        "y" | "Y" => Ok(UpAxis::Y),
        "z" | "Z" => Ok(UpAxis::Z),
        _ => Err("expected y or z".to_owned()),
    }
}

pub(crate) fn material(text: &str) -> Result<(String, Material), String> {
    let (name, value) =
        text.rsplit_once('=').ok_or("expected NAME=COST or NAME=blocked, such as Mud=4")?;
    let material = match value.trim().eq_ignore_ascii_case("blocked") {
        true => Material::blocked(),
        false => {
            Material::costing(number(value).map_err(|fault| format!("{fault}, nor \"blocked\""))?)
        }
    };
    Ok((name.trim().to_owned(), material))
}

pub(crate) fn kind_cost(text: &str) -> Result<(String, f32), String> {
    let (kind, cost) = text.rsplit_once('=').ok_or("expected KIND=COST, such as mud=1")?;
    match number(cost)? {
        cost if (1e-4..=1e9).contains(&cost) => Ok((kind.trim().to_owned(), cost)),
        _ => Err("a cost must be from 0.0001 to 1e9; to close a kind altogether, use --forbid"
            .to_owned()),
    }
}

pub(crate) fn key_value(text: &str) -> Result<(String, String), String> {
    let (key, value) =
        text.split_once('=').ok_or("expected KEY=VALUE, such as navigation.radius=0.3")?;
    Ok((key.trim().to_owned(), value.to_owned()))
}
