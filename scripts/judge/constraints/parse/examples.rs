//! Reads the values of a statement's examples, and learns from them what constraints leave unsaid,
//! such as whether `words[i]` is a number or a string.

use crate::constraints::model::{Model, Role, TermId, TermKind};
use crate::constraints::value::TermValue;
use crate::support::json;

/// Returns the calls of all the examples, in order, and sets the kind of each term that they show.
/// An example is JSON text with the values of one call or of several, and a call has one value for
/// each argument.
pub fn read(model: &mut Model, examples: &[String]) -> Result<Vec<Vec<TermValue>>, String> {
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
                match (learn_kind(model, id, value), TermValue::from_json(value)) {
                    (Some(()), Some(argument)) => arguments.push(argument),
                    _ => {
                        return Err(format!(
                            "an example's `{}` holds fractions, objects or mixed types,\n\
                             which cannot be generated: write a `gen` file",
                            model.terms[id].name
                        ));
                    }
                }
            }
            calls.push(arguments);
        }
    }
    Ok(calls)
}

/// Lists the numbers that a term has within one call. For `words[i]` in `["a","bc"]` they are 1 and
/// 2.
pub fn numbers(model: &Model, id: TermId, arguments: &[TermValue]) -> Vec<i128> {
    let values = values(model, id, arguments).into_iter();
    values.filter(|value| **value != TermValue::Null).map(TermValue::number).collect()
}

fn values<'a>(model: &Model, id: TermId, arguments: &'a [TermValue]) -> Vec<&'a TermValue> {
    match model.terms[id].role {
        Role::Argument => vec![&arguments[id]],
        Role::Variable => Vec::new(),
        Role::Item(list) => {
            values(model, list, arguments).into_iter().flat_map(TermValue::items).collect()
        }
        Role::Field(list, index) => {
            let lists = values(model, list, arguments).into_iter();
            lists.filter_map(|list| list.items().get(index)).collect()
        }
    }
}

/// Gives a term and its items the kinds of a value. Returns `None` if they have other kinds
/// already, or if the value holds an object.
fn learn_kind(model: &mut Model, id: TermId, value: &json::Value) -> Option<()> {
    let kind = match value {
        json::Value::Atom("null") => return Some(()),
        json::Value::Atom("true" | "false") => TermKind::Boolean,
        json::Value::Atom(_) => TermKind::Integer,
        json::Value::Text(_) => TermKind::Text,
        json::Value::List(_) => TermKind::List,
        json::Value::Object(_) => return None,
    };
    if ![TermKind::Unknown, kind].contains(&model.terms[id].kind) {
        return None;
    }
    model.set_kind(id, kind);
    for item in value.items().unwrap_or_default() {
        learn_kind(model, model.terms[id].item?, item)?;
    }
    Some(())
}
