//! Citing a theorem: a value for each of its spaces and names, none of which knows more than it may.

use std::collections::BTreeMap;
use std::mem::discriminant;

use super::scope::{Elaborator, Meaning};
use super::timing::{DATA_HELP, dependent};
use super::{Block, Declaration, Elaborated, Role};
use crate::data::counted;
use crate::diagnostic::{Code, Diagnostic};
use crate::kernel::{Binder, Head, Indices, Op, Refusal, Sort, Space, SpaceMap, Substitution, Term, Value, Variable};
use crate::syntax::{self, Argument, ExprKind, Name, Span};

/// What has been found so far for the spaces and names of a cited theorem.
struct Matching<'c> {
    theorem: &'c Block,
    citation: &'c syntax::Citation,
    arguments: BTreeMap<&'c str, &'c Argument>,
    spaces: BTreeMap<Space, Space>,
    values: BTreeMap<Variable, Value>,
}

impl Matching<'_> {
    /// The first value to mention a space settles it. One that disagrees is refused once all are known.
    fn set(&mut self, variable: &Variable, value: Value) {
        let parameters = variable.parameters().iter().zip(value.parameters.iter().map(Variable::sort));
        for (wanted, found) in parameters.chain([(variable.sort(), value.body.sort())]) {
            if let (Some(from), Some(to)) = (wanted.space(), found.space())
                && discriminant(wanted) == discriminant(found)
            {
                self.set_space(from, to);
            }
        }
        self.values.insert(variable.clone(), value);
    }

    fn set_space(&mut self, from: &Space, to: &Space) {
        match (from.factors(), to.factors()) {
            (None, _) => match from.as_power().zip(to.as_power()) {
                Some(((from, _), (to, _))) => self.set_space(from, to),
                None => _ = self.spaces.entry(from.clone()).or_insert_with(|| to.clone()),
            },
            (Some((a, b)), Some((c, d))) => {
                self.set_space(a, c);
                self.set_space(b, d);
            }
            (Some(_), None) => {}
        }
    }

    fn is_open(&self, name: &Variable) -> bool {
        !self.values.contains_key(name) && !self.arguments.contains_key(name.name())
    }

    /// Takes the names in a sample's distribution from that of the caller's sample, unless they are written.
    fn set_drawn(&mut self, wanted: &Term, found: &Term) {
        match (wanted.as_variable(), wanted.as_op()) {
            (Some(name), _) if self.is_open(name) => self.set(name, found.clone().into()),
            _ if matches!(wanted.as_binder(), Some((Binder::Independent, _))) => {
                let i = Variable::new("i", Sort::Number);
                let [factor, value] = [wanted, found].map(|law| law.draw_law(&Term::from(&i)));
                let (Some(factor), Some(body)) = (factor, value) else { return };
                match factor.head() {
                    Head::Variable(laws) if factor.arguments() == [Term::from(&i)] && self.is_open(laws) => {
                        self.set(laws, Value { parameters: vec![i], body });
                    }
                    _ if !body.mentions(&i) => self.set_drawn(&factor, &body),
                    _ => {}
                }
                if let Some((count, size)) = wanted.draw_count().flatten().zip(found.draw_count().flatten()) {
                    self.set_drawn(count, size);
                }
            }
            (_, Some((op @ (Op::Draws | Op::Product), parts))) => {
                for (part, value) in parts.iter().zip(found.under(op).unwrap_or_default()) {
                    self.set_drawn(part, value);
                }
            }
            _ => {}
        }
    }

    fn space(&self, space: &Space) -> Option<Space> {
        match (space.factors(), space.as_power()) {
            (Some((a, b)), _) => Some(self.space(a)?.product(&self.space(b)?)),
            (_, Some((base, count))) => Some(self.space(base)?.power(count)),
            _ if space.is_declared() => self.spaces.get(space).cloned(),
            _ => Some(space.clone()),
        }
    }

    fn sort(&self, sort: &Sort) -> Option<Sort> {
        match sort.space() {
            Some(space) => self.space(space).map(|to| sort.map_space(|_| to)),
            None => Some(sort.clone()),
        }
    }

    /// Where the argument is written, or else the citation.
    fn span(&self, name: &str) -> Span {
        self.arguments.get(name).map_or(self.citation.span, |argument| argument.value.span)
    }

    /// The name, as if the caller had written it in the citation.
    fn same_name(&self, name: &str) -> Name {
        Name { text: name.to_owned(), span: self.citation.span }
    }
}

impl Elaborator<'_> {
    pub fn substitution(
        &mut self,
        theorem: &Block,
        citation: &syntax::Citation,
        arguments: Vec<&Argument>,
    ) -> Elaborated<Substitution> {
        let spaces = theorem.spaces.iter().map(Space::name);
        let points = theorem.spaces.iter().flat_map(Space::points).map(String::as_str);
        let declared = theorem.declarations.iter().map(|declared| declared.variable.name());
        let known: Vec<_> = spaces.chain(points).chain(declared).collect();
        let arguments = self.by_name(&citation.name, arguments, Some(&known))?;
        let mut matching = Matching { theorem, citation, arguments, spaces: BTreeMap::new(), values: BTreeMap::new() };

        self.match_written_spaces(&mut matching)?;
        self.match_samples(&mut matching)?;
        self.match_values(&mut matching)?;
        let spaces = theorem.spaces.iter().map(|space| self.space_map(&matching, space)).collect::<Result<_, _>>()?;
        let mut substitution = Substitution { spaces, values: Vec::new() };
        // Variables are ordered as they are declared.
        for (variable, value) in &matching.values {
            let sorts: Vec<_> = variable.parameters().iter().map(|sort| substitution.sort(sort)).collect();
            let signature = (&sorts[..], &substitution.sort(variable.sort()));
            let conformed = self.conform(variable.name(), value, signature, matching.span(variable.name()));
            let Value { parameters, body } = conformed.map_err(|error| with_default(error, &matching, variable))?;
            substitution.values.push((variable.clone(), Value { parameters, body: self.indexed(&body) }));
        }
        self.check_arguments(&matching, &substitution)?;
        Ok(substitution)
    }

    fn match_written_spaces(&mut self, matching: &mut Matching) -> Elaborated<()> {
        for space in &matching.theorem.spaces {
            if let Some(argument) = matching.arguments.get(space.name()) {
                matching.spaces.insert(space.clone(), self.space(self.plain(argument)?)?);
            }
            for argument in space.points().iter().filter_map(|point| matching.arguments.get(point.as_str())) {
                if let Sort::Point(to) = self.term(self.plain(argument)?)?.sort() {
                    matching.spaces.entry(space.clone()).or_insert_with(|| to.clone());
                }
            }
        }
        Ok(())
    }

    /// A sample tells the distribution and size that it was drawn with, unless they are written.
    fn match_samples(&mut self, matching: &mut Matching) -> Elaborated<()> {
        let mut samples: Vec<_> =
            matching.theorem.declarations.iter().filter(|declared| declared.variable.is_drawn()).collect();
        samples.sort_by_key(|declared| !matching.arguments.contains_key(declared.variable.name()));
        for declared in samples {
            let (sample, draws) = self.sample_for(matching, declared)?;
            matching.set(&declared.variable, sample.clone().into());
            if let Role::Sample(wanted) = &declared.role {
                self.check_length(matching, declared.variable.name(), wanted, &self.indexed(&sample))?;
                matching.set_drawn(wanted, &draws);
            }
        }
        Ok(())
    }

    fn sample_for(&mut self, matching: &Matching, declared: &Declaration) -> Elaborated<(Term, Term)> {
        let name = declared.variable.name();
        let with_law = |this: &Self, sample: Term| Some((sample.clone(), this.law_of(&sample)?));
        if let Some(argument) = matching.arguments.get(name) {
            let term = self.term(self.plain(argument)?)?;
            return with_law(self, term.clone())
                .ok_or_else(|| self.misfit("a declared sample", &term, argument.value.span));
        }
        let namesake = self.name(&matching.same_name(name)).ok().and_then(|sample| with_law(self, sample));
        match (namesake, &self.samples[..]) {
            (Some(sample), _) => Ok(sample),
            (_, [(only, draws)]) => Ok((only.into(), draws.clone())),
            _ => Err(self.missing_argument(matching, name).at(&declared.place, "it is a sample")),
        }
    }

    /// A theorem about a fixed number of draws takes no stream, and no run whose ends its own draws have settled.
    fn check_length(&self, matching: &Matching, name: &str, wanted: &Term, sample: &Term) -> Elaborated<()> {
        let (theorem, span) = (&matching.citation.name.text, matching.span(name));
        let Some(whole) = sample.whole_sample() else { return Ok(()) };
        let (drawn, anytime) = (whole.name(), anytime_twin(matching.theorem));
        let monitor = format!("to stop when you like, draw a stream and cite `{anytime}`, from `std.sequential`");
        if self.is_stream(sample) && wanted.draw_count() != Some(None) {
            let message = format!("`{theorem}` is about a fixed number of draws, and {drawn} is a stream");
            return Err(self
                .error(Code::DependsOnSample, span, message)
                .help(format!("give it a run with fixed ends, `{name} = {drawn}[1..1000]`; {monitor}")));
        }
        let is_adapted = self
            .as_sample(&whole.into())
            .is_some_and(|(_, draws)| draws.depends_on(whole) && draws.variables().iter().all(|it| !it.is_file()));
        if is_adapted && sample.as_variable().is_none() {
            let message = format!("a run of {drawn} is no sample, since its laws depend on the draws before it");
            return Err(self
                .error(Code::DependsOnSample, span, message)
                .help("state each step over those draws, and cite `ville`"));
        }
        if wanted.draw_count() == Some(None) && !self.is_stream(sample) {
            let message = format!("`{theorem}` is about a stream, and this sample has an end");
            return Err(self
                .error(Code::UnmetAssumption, span, message)
                .help("declare `sample S ~ P^inf`, and speak of its first draws, `S[1..n]`"));
        }
        let Some(culprit) = sample.sight(whole).err().filter(|_| sample.span().is_none()) else { return Ok(()) };
        let ends = sample.arguments().iter().skip(1).find_map(|end| dependent(end, whole));
        let error = self.dependence(
            format!("the ends of this run depend on the sample {drawn}"),
            span,
            &ends.unwrap_or(culprit),
            whole,
        );
        let error = error
            .note(format!("`{theorem}` holds for draws that are picked in advance, and not at every size at once"));
        Err(error.help(format!("fix the ends, or pay for their choice with `union`; {monitor}")))
    }

    fn match_values(&mut self, matching: &mut Matching) -> Elaborated<()> {
        let declarations = &matching.theorem.declarations;
        let mut variables: Vec<_> =
            declarations.iter().map(|declared| &declared.variable).filter(|variable| !variable.is_drawn()).collect();
        // A function that is written out comes last, when the others have told the spaces of its parameters.
        variables.sort_by_key(|variable| {
            matching.arguments.get(variable.name()).is_some_and(|given| !given.parameters.is_empty())
        });
        for variable in variables {
            if let Some(argument) = matching.arguments.get(variable.name()) {
                let sorts: Vec<_> = variable.parameters().iter().map(|sort| matching.sort(sort)).collect();
                let value = match (&argument.name, &argument.value.kind, &sorts[..]) {
                    (Some(name), ExprKind::Unknown { places: None }, []) => Term::from(&self.tune(name, false)?).into(),
                    _ => self.argument_value(argument, &sorts)?,
                };
                matching.set(variable, value);
            }
        }
        for Declaration { variable, place, .. } in declarations {
            if !matching.values.contains_key(variable) {
                let name = matching.same_name(variable.name());
                let Some(Meaning::Value(_) | Meaning::Data(_)) = self.find(&name)? else {
                    return Err(self.missing_argument(matching, variable.name()).at(place, "it is declared here"));
                };
                matching.set(variable, self.value(&name)?);
            }
        }
        Ok(())
    }

    fn missing_argument(&self, matching: &Matching, name: &str) -> Diagnostic {
        let (theorem, span) = (&matching.citation.name.text, matching.citation.span);
        self.error(Code::Name, span, format!("`{theorem}` needs a value for `{name}`"))
            .note("an argument that is left out takes the same name here, and there is none")
            .help(format!("write `{theorem}({name} = ...)`"))
    }

    fn space_map(&mut self, matching: &Matching, from: &Space) -> Elaborated<SpaceMap> {
        let to = match matching.spaces.get(from) {
            Some(to) => to.clone(),
            None => match self.find(&matching.same_name(from.name()))? {
                Some(Meaning::Space(to)) => to,
                _ => return Err(self.missing_argument(matching, from.name())),
            },
        };
        let (theorem, size) = (&matching.citation.name.text, from.points().len());
        if from.is_listed() && to.points().len() != size {
            let has = if to.is_listed() { format!("has {}", to.points().len()) } else { "is not listed".to_owned() };
            let message =
                format!("`{theorem}` is about a space of exactly {}, and {} {has}", counted(size, "point"), to.name());
            return Err(self.error(Code::UnmetAssumption, matching.span(from.name()), message));
        }
        let (mut points, mut is_taken) = (Vec::new(), vec![false; size]);
        for name in from.points() {
            let position = self.point_for(matching, name, &to)?;
            if position.is_some_and(|position| std::mem::replace(&mut is_taken[position], true)) {
                let message = format!("the points of {} in `{theorem}` must go to distinct points", from.name());
                return Err(self.error(Code::UnmetAssumption, matching.span(name), message));
            }
            points.push(position);
        }
        // When all points but one are placed, the last is determined.
        let free: Vec<_> = (0..size).filter(|position| !is_taken[*position]).collect();
        let points = points.into_iter().zip(from.points()).map(|(position, name)| match (position, &free[..]) {
            (Some(position), _) | (None, &[position]) => Ok(position),
            _ => Err(self.missing_argument(matching, name)),
        });
        Ok(SpaceMap { from: from.clone(), points: points.collect::<Result<_, _>>()?, to })
    }

    fn point_for(&mut self, matching: &Matching, name: &str, to: &Space) -> Elaborated<Option<usize>> {
        let Some(argument) = matching.arguments.get(name) else {
            return Ok(to.points().iter().position(|point| point == name));
        };
        match self.term_of(&argument.value, &Sort::Point(to.clone()))?.head() {
            Head::Point(_, position) => Ok(Some(*position)),
            _ => {
                Err(self.error(Code::UnmetAssumption, argument.value.span, format!("`{name}` must be a listed point")))
            }
        }
    }

    /// Samples go to distinct samples, and a value depends on one only if its parameter is declared to.
    fn check_arguments(&self, matching: &Matching, substitution: &Substitution) -> Elaborated<()> {
        let theorem = &matching.citation.name.text;
        for (replaced, image) in substitution.values.iter().filter(|(replaced, _)| replaced.is_drawn()) {
            let Some(scope) = image.body.span() else { continue };
            let (sample, replaced_name, drawn) = (&scope.sample, replaced.name(), scope.sample.name());
            for (parameter, value) in substitution.values.iter().filter(|(parameter, _)| parameter != replaced) {
                let (name, span) = (parameter.name(), matching.span(parameter.name()));
                if parameter.is_drawn() && value.body == image.body {
                    let message =
                        format!("the one sample {drawn} stands for both {replaced_name} and {name} of `{theorem}`");
                    return Err(self
                        .error(Code::DependsOnSample, span, message)
                        .help("draw a separate sample for each"));
                }
                if !parameter.sees_all_of(replaced)
                    && value.body.depends_on(sample)
                    && let Err(Refusal::DependsOnSample { variable, .. }) =
                        substitution.sight_conditions(parameter, replaced, &scope)
                {
                    let culprit = dependent(&value.body, sample).filter(|_| variable == *sample).unwrap_or(variable);
                    if parameter.depends_on(replaced) || scope.last.is_some() {
                        return Err(with_default(
                            self.seeing_too_much(matching, parameter, replaced, &culprit, sample),
                            matching,
                            parameter,
                        ));
                    }
                    let message = format!("the value for `{name}` depends on the sample {drawn}");
                    let error = self.dependence(message, span, &culprit, sample);
                    let error = error.note(format!("`{theorem}` needs {name} to be independent of {replaced_name}"));
                    let help = self.legitimate_route(theorem, parameter, &culprit, drawn);
                    return Err(with_default(error, matching, parameter).help(help));
                }
            }
        }
        Ok(())
    }

    fn seeing_too_much(
        &self,
        matching: &Matching,
        parameter: &Variable,
        replaced: &Variable,
        culprit: &Variable,
        sample: &Variable,
    ) -> Diagnostic {
        let (theorem, name, drawn) = (&matching.citation.name.text, parameter.name(), sample.name());
        let message = format!("the value for `{name}` may depend on draws of {drawn} that it must not see");
        let error = self.dependence(message, matching.span(name), culprit, sample);
        match parameter.depends_on(replaced) {
            true => error
                .note(format!("`{theorem}` lets {name} see only the draws that its declaration names"))
                .help(format!("choose it from the earlier draws alone: `from {drawn}[1..i - 1]`")),
            false => error
                .note(format!("`{theorem}` needs {name} to be independent of the run that it is given"))
                .help(format!(
                    "choose {} from other draws, with ends that are fixed: `from {drawn}[1..1000]`",
                    culprit.name()
                )),
        }
    }

    fn is_on_grid(&self, chosen: &Variable) -> bool {
        let is_numbered = matches!(chosen.sort(), Sort::Point(space) if space.as_integers().is_some());
        (is_numbered || matches!(self.grids.get(chosen), Some(Indices::Integers(..)))) && chosen.parameters().is_empty()
    }

    fn legitimate_route(&self, theorem: &str, parameter: &Variable, culprit: &Variable, sample: &str) -> String {
        let (name, chosen) = (parameter.name(), culprit.name());
        let elsewhere = format!("before {sample} is drawn, or learn it from another sample");
        match (parameter.sort(), culprit.sort()) {
            _ if culprit.is_file() => DATA_HELP.to_owned(),
            _ if self.tuned.iter().any(|tuned| tuned.variable == *culprit) => format!(
                "pay for a grid, and the checker picks its best value: `union[j in 1..10]({theorem}({name} = j / 10, ...))`, \
                 with the cost split in ten"
            ),
            _ if self.datum_named(culprit).is_some() => {
                format!("fix {chosen} {elsewhere}: `choose {chosen} = ... from T`")
            }
            _ if self.is_on_grid(culprit) => {
                format!(
                    "pay for the choice of {chosen}: `union[{chosen}]({theorem}(...))`, with the cost split among its values"
                )
            }
            (Sort::Sample(_), _) => format!("use a sample that is drawn independently of {sample}"),
            (Sort::Distribution(_), Sort::Sample(_)) => {
                format!("give {name} a value that does not mention {chosen}, or work it out from another sample")
            }
            (Sort::Number, _) if parameter.parameters().is_empty() => format!(
                "pick {name} from a grid and pay for the choice: `choose j in 1..10`, then `union[j]({theorem}({name} = ...))` \
                 with the cost split in ten; or cite `pac_bayes_lambda`, whose lambda may depend on the data"
            ),
            (_, Sort::Distribution(space)) => {
                format!("fix {chosen} {elsewhere}: `choose {chosen} on {} from T`", space.name())
            }
            (_, Sort::Point(space)) => {
                format!("fix {chosen} {elsewhere}: `choose {chosen} in {} from T`", space.name())
            }
            _ => format!("fix {name} {elsewhere}, with `choose ... from T`"),
        }
    }
}

/// The bound of `std.sequential` that is most like this one.
fn anytime_twin(theorem: &Block) -> &'static str {
    let is_posterior =
        |it: &Declaration| matches!((&it.role, it.variable.sort()), (Role::Chosen, Sort::Distribution(_)));
    if theorem.declarations.iter().any(is_posterior) { "anytime_pac_bayes_kl" } else { "anytime_kl" }
}

/// Says so if the argument at fault is one that the caller never wrote.
fn with_default(error: Diagnostic, matching: &Matching, parameter: &Variable) -> Diagnostic {
    match parameter.name() {
        name if matching.arguments.contains_key(name) => error,
        name => error.note(format!("`{name}` is left out, so its value is taken from this block")),
    }
}
