//! Reads the values of a statement's examples, and learns from them what constraints leave unsaid,
//! such as whether `words[i]` is a number or a string.
//!
//! A part is one level of an argument, such as `nums` or `nums[i]`, and its kind is its type. A
//! call is one value for each argument.

use crate::constraints::expression::PartId;
use crate::constraints::model::{Kind, Model, Role};
use crate::constraints::value::Value;
use crate::support::json;

/// Returns the calls of all the examples, in order, and sets the kind of each part that they show.
/// An example is JSON text with the values of one call or of several.
pub fn read(model: &mut Model, examples: &[String]) -> Result<Vec<Vec<Value>>, String> {
    let mut calls = Vec::new();
    for example in examples {
        let values = json::values(example).map_err(|cause| format!("in an example, {cause}"))?;
        if values.len() % model.argument_count != 0 {
            return Err(format!(
                "an example has {} values, but the line `arguments:` has {} names",
                values.len(),
                model.argument_count
            ));
        }
        for call in values.chunks(model.argument_count) {
            let mut arguments = Vec::new();
            for (id, value) in call.iter().enumerate() {
                match (learn_kind(model, id, value), Value::from_json(value)) {
                    (Some(()), Some(argument)) => arguments.push(argument),
                    _ => {
                        return Err(format!(
                            "an example's `{}` holds fractions, objects or mixed types,\n\
                             which cannot be generated: write a `gen` file",
                            model.parts[id].name
                        ));
                    }
                }
            }
            calls.push(arguments);
        }
    }
    Ok(calls)
}

/// Lists the lengths that a part has within one call. For `words[i]` in `["a","bc"]` they are 1 and
/// 2.
pub fn lengths(model: &Model, id: PartId, arguments: &[Value]) -> Vec<i128> {
    values(model, id, arguments).into_iter().map(Value::number).collect()
}

/// Lists the values that a part has within one call.
fn values<'a>(model: &Model, id: PartId, arguments: &'a [Value]) -> Vec<&'a Value> {
    match model.parts[id].role {
        Role::Argument => vec![&arguments[id]],
        Role::Variable => Vec::new(),
        Role::Item(list) => {
            values(model, list, arguments).into_iter().flat_map(Value::items).collect()
        }
        Role::Field(list, index) => {
            let lists = values(model, list, arguments).into_iter();
            lists.filter_map(|list| list.items().get(index)).collect()
        }
    }
}

/// Gives a part and its items the kinds of a value. Returns `None` if they have other kinds
/// already, or if the value holds an object.
fn learn_kind(model: &mut Model, id: PartId, value: &json::Value) -> Option<()> {
    let kind = match value {
        json::Value::Atom("null") => return Some(()),
        json::Value::Atom("true" | "false") => Kind::Boolean,
        json::Value::Atom(_) => Kind::Integer,
        json::Value::Text(_) => Kind::Text,
        json::Value::List(_) => Kind::List,
        json::Value::Object(_) => return None,
    };
    if ![Kind::Unknown, kind].contains(&model.parts[id].kind) {
        return None;
    }
    model.set_kind(id, kind);
    for item in value.items().unwrap_or_default() {
        learn_kind(model, model.parts[id].item?, item)?;
    }
    Some(())
}
