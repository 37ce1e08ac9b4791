//! Addresses, codes and invitations as people write them, and the manual's lines of the protocol.

use crate::language::Language;
use crate::net::invitation::format_invitation;
use crate::net::lines::{decode, encode};
use crate::net::message::{ByeReason, Hello, ToGuest, ToHost};
use crate::net::{Code, Disconnection, HostAddress, ListenAddress, parse_invitation};

#[test]
fn an_address_may_leave_out_its_port_or_come_from_a_chinese_keyboard() {
    for (written, meant) in [
        ("127.0.0.1:9", Some("127.0.0.1:9")),
        (" 127.0.0.1\r\n", Some("127.0.0.1:7420")),
        ("127。0。0。1：9", Some("127.0.0.1:9")),
        ("localhost", Some("localhost:7420")),
        ("::1", Some("[::1]:7420")),
        ("[::1]:9", Some("[::1]:9")),
        ("", None),
        (":9", None),
        ("127.0.0.1:", None),
        ("127.0.0.1:65536", None),
        ("local\u{1b}host", None),
    ] {
        let read = written.parse::<HostAddress>().ok();
        assert_eq!(read.map(|it| it.to_string()).as_deref(), meant);
    }
    let listen: ListenAddress = "LocalHost:9".parse().unwrap();
    assert_eq!(listen.to_pass_on(), ["127.0.0.1:9"]);
    assert!("kitchen:9".parse::<ListenAddress>().is_err());
}

#[test]
fn a_code_is_made_up_afresh_or_is_a_short_text() {
    let [first, second] = [(); 2].map(|()| Code::random().to_string());
    assert!(first.len() == 8 && first != second);
    for bad in ["", "  ", "a\nb", &"x".repeat(65)] {
        assert!(bad.parse::<Code>().is_err());
    }
}

#[test]
fn an_invitation_reads_back_whatever_its_code() {
    for code in ["kitchen", "two words", "厨房", "-v", "it's $(odd)"] {
        for address in ["127.0.0.1:9", "[::1]:9"] {
            let invitation = format_invitation(address, &code.parse().unwrap());
            let pasted = format!("others join with: {invitation}\r\n");
            let (read_address, read_code) = parse_invitation(&pasted).unwrap();
            assert_eq!(read_address.to_string(), address);
            assert_eq!(read_code.to_string(), code);
        }
    }
}

#[test]
fn every_reason_for_a_bye_has_its_words() {
    Language::built_in("zh-CN").unwrap().install();
    for &reason in ByeReason::ALL {
        assert!(!Disconnection::SentAway(reason).describe().is_ascii());
    }
}

#[test]
fn the_manuals_lines_are_those_of_the_protocol() {
    let mut count = 0;
    for line in include_str!("../../../docs/network.md").lines() {
        let (written_again, message) = match line.split_once("> ") {
            Some(("guest", it)) if count == 0 => {
                (encode(&decode::<Hello>(it.as_ref()).unwrap()), it)
            }
            Some(("guest", it)) => (encode(&decode::<ToHost>(it.as_ref()).unwrap()), it),
            Some((" host", it)) => (encode(&decode::<ToGuest>(it.as_ref()).unwrap()), it),
            _ => continue,
        };
        assert_eq!(written_again.trim_ascii_end(), message.as_bytes());
        count += 1;
    }
    assert!(count > 5);
}
