//! The spaces that points and distributions live on.

use std::rc::Rc;

use super::identity::fresh_identity;

/// A nonempty measurable space. A listed one has exactly the distinct points that it names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Space(Rc<(Form, String)>);

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    Declared(u64, Vec<String>),
    Pair((Space, Space)),
    Power(Space, i64),
    Reals,
    Integers(i64, i64),
}

impl Space {
    /// With no points, the space is opaque.
    pub fn new(name: &str, points: Vec<String>) -> Space {
        Space(Rc::new((Form::Declared(fresh_identity(), points), name.to_owned())))
    }

    pub fn reals() -> Space {
        Space(Rc::new((Form::Reals, "real".to_owned())))
    }

    /// `None` if there are none from the first to the last.
    pub fn integers(first: i64, last: i64) -> Option<Space> {
        (first <= last).then(|| Space(Rc::new((Form::Integers(first, last), format!("{first}..{last}")))))
    }

    pub fn as_integers(&self) -> Option<(i64, i64)> {
        if let Form::Integers(first, last) = self.0.0 { Some((first, last)) } else { None }
    }

    /// Whether its points are numbers.
    pub fn is_numeric(&self) -> bool {
        matches!(self.0.0, Form::Reals | Form::Integers(..))
    }

    pub fn product(&self, other: &Space) -> Space {
        let second = if other.factors().is_some() { format!("({})", other.name()) } else { other.name().to_owned() };
        Space(Rc::new((Form::Pair((self.clone(), other.clone())), format!("{} * {second}", self.name()))))
    }

    pub fn power(&self, count: i64) -> Space {
        let is_compound = self.factors().is_some() || self.as_power().is_some();
        let name = if is_compound { format!("({})^{count}", self.name()) } else { format!("{}^{count}", self.name()) };
        Space(Rc::new((Form::Power(self.clone(), count), name)))
    }

    pub fn factors(&self) -> Option<&(Space, Space)> {
        if let Form::Pair(factors) = &self.0.0 { Some(factors) } else { None }
    }

    pub fn as_power(&self) -> Option<(&Space, i64)> {
        if let Form::Power(base, count) = &self.0.0 { Some((base, *count)) } else { None }
    }

    /// Whether nothing is known of it but its points, so that another space may be put for it.
    pub fn is_declared(&self) -> bool {
        matches!(self.0.0, Form::Declared(..))
    }

    pub fn name(&self) -> &str {
        &self.0.1
    }

    pub fn points(&self) -> &[String] {
        if let Form::Declared(_, points) = &self.0.0 { points } else { &[] }
    }

    pub fn is_listed(&self) -> bool {
        !self.points().is_empty()
    }
}

/// A listed space may have thousands of points, which need not be compared with themselves.
impl Ord for Space {
    fn cmp(&self, other: &Space) -> std::cmp::Ordering {
        if Rc::ptr_eq(&self.0, &other.0) { std::cmp::Ordering::Equal } else { self.0.cmp(&other.0) }
    }
}

impl PartialOrd for Space {
    fn partial_cmp(&self, other: &Space) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}
