//! The programs of a search, and the inputs that their return types rule out.

use crate::problem::test_case::TestCase;
use crate::verdict::judge::Judge;
use crate::verdict::reference::Reference;

#[derive(Clone, Copy)]
pub struct Panel<'a> {
    pub judge: &'a Judge<'a>,
    /// The same solution with sanitizers or overflow checks built in. Only its crashes count.
    pub with_checks: Option<&'a Judge<'a>>,
    /// With none, only time, memory and crashes are judged.
    pub reference: Option<&'a Reference<'a>>,
}

impl Panel<'_> {
    /// Tells whether the reference's answer to an input from the constraints is one that the
    /// solution's return type cannot hold. The judge has no such input, whatever the constraints say.
    pub fn is_beyond_solutions_type(&self, case: &TestCase) -> bool {
        let expected = case.expected.as_deref().unwrap_or_default();
        self.judge.returns_32_bits() && case.constrained().is_some() && exceeds_32_bits(expected)
    }

    /// Tells the same of the solution's answer and the reference's return type, where the two
    /// answers differ only in that the reference's has wrapped round.
    pub fn is_beyond_references_type(&self, case: &TestCase, actual: &[u8]) -> bool {
        let expected = case.expected.as_deref().and_then(integer);
        self.reference.is_some_and(Reference::returns_32_bits)
            && case.constrained().is_some()
            && integer(actual).map(|actual| i128::from(actual as i32)) == expected
            && exceeds_32_bits(actual)
    }
}

fn integer(answer: &[u8]) -> Option<i128> {
    str::from_utf8(answer).ok()?.trim().parse().ok()
}

fn exceeds_32_bits(answer: &[u8]) -> bool {
    integer(answer).is_some_and(|number| i32::try_from(number).is_err())
}
