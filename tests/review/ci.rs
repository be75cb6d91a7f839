//! Annotations, standard input, colour, completions and the pre-commit hooks.

use std::fs::File;

use surebound::elaborate::MAX_FILE_BYTES;

use crate::common::{read, root, run};
use crate::project::{Project, assert_has};

#[test]
fn an_annotation_points_at_the_fault() {
    let project = Project::of(&[("p/a.bound", "claim 1 < 2\r\nlet λ = 1\r\nshow λ + λλ\r\nclaim 2\r\n  < 1\r\n")]);
    let output = project.run("check ./p --format github", 1).stdout;
    let lines: Vec<_> = output.lines().map(|line| line.split("%0A").next().unwrap()).collect();
    assert_eq!(
        lines,
        [
            "::error file=p/a.bound,line=3,endLine=3,col=10,endColumn=11,title=rejected (name)::./p/a.bound:3:10: `λλ` is not declared",
            "::error file=p/a.bound,line=4,endLine=5,title=refuted::./p/a.bound:4:1: this is false",
            "1 of 3 certified",
        ]
    );
    let mut below = project.command("check a.bound --format github");
    assert_has(
        &run(below.current_dir(project.path("p")).env("GITHUB_WORKSPACE", project.path(""))).stdout,
        "file=p/a.",
    );
    assert_has(&project.run("eval 1 --format github", 2).stderr, "only for `check`");
}

#[test]
fn an_annotation_names_its_row() {
    let proof = "for row in \"a.csv\" { claim row.x <= 1 }";
    let project = Project::of(&[("a.bound", proof), ("a.csv", "model,x\ngood,1\nbad,2\n")]);
    assert_has(&project.run("check . --format github", 1).stdout, "a.bound:1:22: row 2 (bad): ");
}

#[test]
fn a_failing_table_takes_one_annotation() {
    let rows: String = (0..50).map(|row| format!("run {row},2\n")).collect();
    let proof = "for row in \"a.csv\" { claim row.x <= 1 }\nclaim 2 < 1";
    let project = Project::of(&[("a.bound", proof), ("a.csv", &format!("model,x\n{rows}"))]);
    let output = project.run("check . --format github", 1).stdout;
    let errors: Vec<_> = output.lines().filter(|line| line.starts_with("::error")).collect();
    assert_eq!(errors.len(), 2, "{output}");
    assert_has(errors[0], "%0Arow 21 (run 20): ");
    assert!(errors[0].ends_with("%0Aand 29 more rows") && errors[1].contains("line=2"));
}

#[test]
fn a_changed_snapshot_is_an_annotation_on_its_proof() {
    let project = Project::of(&[("p/a.bound", "certificate c { conclude ?(2) <= 1 / 3 <= ?(2) }")]);
    project.run("snapshot --update .", 0);
    assert!(!project.run("snapshot . --format github", 0).stdout.contains("::"));
    project.edit("p/a.bound", "?(2) }", "?(1) }");
    let output = project.run("snapshot . --format github", 1).stdout;
    assert_has(&output, "::error file=p/a.bound,title=snapshot changed::");
    assert_has(&output, "%0Alooser bound: certificate c: 0.33 <= 1 / 3 <= 0.4, was 0.33 <= 1 / 3 <= 0.34");
}

#[test]
fn files_that_are_checked_together_say_what_each_says_alone() {
    let project = Project::of(&[]);
    let names: Vec<_> = (10..40).map(|number| format!("{number}.bound")).collect();
    for (number, name) in names.iter().enumerate() {
        let template = project.run(["new pac-bayes-kl", "new test-set", "new bernstein"][number % 3], 0).stdout;
        project.write(name, template + &format!("claim {number} < 20\n"));
    }
    let lines = |arguments: &str| {
        let output = run(&mut project.command(&format!("check --format csv {arguments}"))).stdout;
        output.lines().skip(1).map(str::to_owned).collect::<Vec<_>>()
    };
    assert_eq!(lines(&names.join(" ")), names.iter().flat_map(|name| lines(name)).collect::<Vec<_>>());
}

#[test]
fn users_text_stays_inside_its_annotation() {
    let project = Project::of(&[("a,b::c\n::stop.bound", "axiom a cite \"100%0A\u{1b}::stop\" { conclude 1 < 2 }")]);
    let output = project.run("check . gone\r\n::stop --format github --allow-axioms", 2);
    let lines: Vec<_> = output.stdout.split(['\n', '\r']).collect();
    assert!(lines[0].starts_with("::warning file=a%2Cb%3A%3Ac\\n%3A%3Astop.bound,line=1,"), "{lines:?}");
    assert_has(lines[0], "100%250A\\u{1b}::stop");
    assert_eq!(lines[1..], ["::error::cannot read gone\\r\\n::stop: there is no such file", "0 of 1 certified", ""]);
    assert_eq!(output.stderr, "");
}

#[test]
fn a_dash_is_standard_input() {
    let project = Project::of(&[("lemmas.bound", "let half = 1 / 2"), ("-/a.bound", "claim 1 < 2")]);
    let too_long = vec![b' '; MAX_FILE_BYTES as usize + 1];
    for (input, code, expected) in [
        (&b"\xef\xbb\xbfuse \"lemmas.bound\"\r\nclaim half < 1"[..], 0, "claim half < 1\n\n1 certified\n"),
        (b"\nclaim 2 < 1", 1, "<stdin>:2:1"),
        (b"", 2, "nothing to check"),
        (b"\xff", 2, "not UTF-8"),
        (&too_long, 2, "larger than 8 MiB"),
    ] {
        project.write("input", input);
        let output = run(project.command("check - -").stdin(File::open(project.path("input")).unwrap()));
        assert_eq!(output.code, code, "{output:#?}");
        assert_has(&(output.stdout + &output.stderr), expected);
    }
    assert_has(&project.run("check - --watch", 2).stderr, "cannot be watched");
}

#[test]
fn the_colour_option_outranks_the_environment() {
    let project = Project::of(&[("a.bound", "claim 1 < 2")]);
    for (arguments, variables, is_coloured) in [
        ("check .", &[][..], false),
        ("check .", &["CLICOLOR_FORCE"], true),
        ("check .", &["CLICOLOR_FORCE", "NO_COLOR"], false),
        ("check . --color never", &["CLICOLOR_FORCE"], false),
        ("--color always snapshot .", &["NO_COLOR"], true),
        ("check . --color always --format json", &[], false),
    ] {
        let output = project.command(arguments).env_clear().envs(variables.iter().map(|name| (name, "1"))).output();
        assert_eq!(output.unwrap().stdout.contains(&0x1b), is_coloured, "{arguments} with {variables:?}");
    }
}

#[test]
fn hidden_files_are_no_proofs() {
    Project::of(&[("a.bound", "claim 1 < 2"), ("._a.bound", "\0\u{5}"), (".old/a.bound", "?")]).run("check .", 0);
}

#[test]
fn bash_completes_a_template() {
    let project = Project::of(&[]);
    project.write("script", project.run("completions bash", 0).stdout);
    let script =
        "source ./script; COMP_WORDS=(surebound new mon) COMP_CWORD=2; _surebound surebound mon new; echo $COMPREPLY";
    let output = run(std::process::Command::new("bash").args(["-c", script]).current_dir(project.path("")));
    assert_eq!(output.stdout, "monte-carlo\n");
}

#[test]
fn each_hook_passes_a_sound_project_and_stops_a_broken_one() {
    let hooks = read(&root().join(".pre-commit-hooks.yaml"));
    let entries: Vec<_> = hooks.lines().filter_map(|line| line.strip_prefix("  entry: surebound ")).collect();
    assert_eq!(entries.len(), 2);
    for entry in entries {
        let project = Project::of(&[("a.bound", "claim 1 < 2")]);
        project.run("snapshot --update .", 0);
        project.run(&format!("{entry} a.bound"), 0);
        project.edit("a.bound", "2", "0");
        project.run(&format!("{entry} a.bound"), 1);
    }
}
