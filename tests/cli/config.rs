//! `--config`: a match from a TOML file.

use serde_json::{Value, json};

use crate::support::{self, Sandbox, mock, refusal};

crate::tests![
    a_config_is_the_same_match_as_its_flags,
    flags_override_a_config,
    a_bad_config_is_explained
];

fn sandbox() -> Sandbox {
    let (sandbox, mock) = (Sandbox::new(), Value::from(mock("")));
    let config = format!(
        "\u{feff}games = 1\r\nRule = 'renju'\ndraw_after = 3\nopenings = 'openings.txt'\nsprt = [0, 20.5]
         nodes = 7\nreuse = true\nstrict = false\njson = true\ninfo = {{ z = 1, a = 'b c' }}
         [[engine]]\ncommand = {mock}\nname = 'one'\nnodes = 8\nexcuse = true
         [[engine]]\ncommand = {mock}\nname = 'two'\nturn-time = '90s'\ninfo = ['k=v']"
    );
    sandbox.write("match.toml", config);
    sandbox
}

fn conditions(sandbox: &Sandbox, arguments: &str) -> Value {
    support::json(&mut sandbox.wuzi(&format!("match {arguments} --out out")));
    let conditions = serde_json::from_str(&sandbox.read("out/match.json")).unwrap();
    std::fs::remove_dir_all(sandbox.path("out")).unwrap();
    conditions
}

fn a_config_is_the_same_match_as_its_flags() {
    let (sandbox, engine) = (sandbox(), shell_words::quote(&mock("")).into_owned());
    let flags = format!(
        "--games 1 --rule renju --draw-after 3 --openings openings.txt --sprt 0,20.5 --nodes 7 --reuse \
         --json --info z=1 --info 'a=b c' --engine {engine} --name one --nodes 1:8 --excuse 1 \
         --engine {engine} --name two --turn-time 2:90s --info 2:k=v"
    );
    assert_eq!(conditions(&sandbox, "--config match.toml"), conditions(&sandbox, &flags));
}

fn flags_override_a_config() {
    let sandbox = sandbox();
    let with = |flags: &str| conditions(&sandbox, &format!("--config match.toml {flags}"));
    let each = |conditions: &Value, field: &str| {
        json!([0, 1].map(|engine| &conditions["engines"][engine][field]))
    };

    let changed = with("--rule caro --no-openings --nodes 2:9 --name first");
    assert_eq!(json!([changed["rule"], changed["openings"]]), json!(["caro", [""]]));
    assert_eq!(
        [each(&changed, "nodes"), each(&changed, "name")],
        [json!([8, 9]), json!(["first", "two"])]
    );
    assert_eq!(each(&with("--nodes 5"), "nodes"), json!([5, 5]));
    let engine = format!("--engine {}", shell_words::quote(&mock("")));
    assert_eq!(each(&with(&format!("{engine} {engine}")), "nodes"), json!([7, 7]));
}

fn a_bad_config_is_explained() {
    let cases = [
        ("gmaes = 2", "match.toml: unknown key \"gmaes\""),
        ("games = 2\nrule = renju", "line 2"),
        ("turn-time = 200", "'--turn-time <[N:]TIME>': expected a time with its unit"),
        ("[[engine]]\ncommand = 'a'\ngames = 2", "engine 1: games holds for the whole match"),
        ("[[engine]]\nname = 'a'", "engine 1: expected command"),
        ("games = 2", "a match needs two engines"),
    ];
    for (config, cause) in cases {
        let sandbox = Sandbox::new();
        sandbox.write("match.toml", config);
        refusal(&mut sandbox.wuzi("match --config match.toml"), cause);
    }
}
