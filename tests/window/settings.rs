//! The window's language follows the system's.

use std::process::Stdio;

use crate::desktop::{Desktop, KillOnDrop};

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_chinese_system_gets_a_chinese_window_unless_the_settings_say_otherwise() {
    for (settings, title) in [("", "菜单"), ("language = 'en'", "menu")] {
        let desktop = Desktop::with(&[("home/settings.toml", settings)]);
        let mut command = desktop.folder.command();
        command
            .env("DISPLAY", &desktop.display)
            .env("LANGUAGE", "zh_CN:zh")
            .stderr(Stdio::null());
        let window = desktop.window_of(KillOnDrop::spawn(&mut command));
        window.wait_for_title(title);
    }
}
