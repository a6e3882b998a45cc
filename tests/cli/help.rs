use crate::program::Desk;

/// The commands that `arguments --help` lists, each with the arguments that lead to it.
fn commands(desk: &Desk, arguments: &str) -> Vec<String> {
    let help = desk.run(&format!("{arguments}--help")).out;
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let listed = listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names = listed.filter_map(|line| line.split_whitespace().next());
    names.filter(|&name| name != "help").map(|name| format!("{arguments}{name}")).collect()
}

#[test]
fn each_commands_help_has_an_example_of_it() {
    let desk = Desk::new();
    let all = [commands(&desk, ""), commands(&desk, "train ")].concat();
    assert!(all.contains(&"keywords".into()) && all.contains(&"train seq2seq".into()));
    for command in all {
        let help = desk.run(&format!("{command} --help")).out;
        let examples = help.split_once("\nExample").map_or("", |(_, examples)| examples);
        assert!(examples.contains(&format!("natmal {command} ")), "{command} has no example");
    }
}

#[test]
fn completions_know_commands_and_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Desk::new().run(&format!("completions {shell}")).out;
        assert!(script.contains("seq2seq") && script.contains("min-count"), "{shell}");
    }
}
