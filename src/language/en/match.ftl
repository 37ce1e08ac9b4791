## A match

match-title = { $state } - wins { $wins } - { $rules }
match-player = Player
match-player-number = Player { $number }
match-bot = Bot { $level }
match-outside-bot = Outside bot
match-state-ready = ready
match-state-playing = playing
match-state-paused = paused
match-state-round-over = round over
match-state-draw = draw
match-state-script-error = script error
match-state-no-result = no result
match-wins = { $name } wins
match-round = ROUND { $round }  ·  FIRST TO { $wins }
match-draw = DRAW
match-winner = WINNER
match-out = OUT
match-error = ERROR
match-forfeited = Forfeit
match-ready-question = READY?
match-play = Play
match-new = New match
match-too-slow = This match is too slow to keep up
match-after-rounds =
    { $count ->
        [one] after 1 round
       *[other] after { $count } rounds
    }
match-column-wins = Wins
match-column-versus = VS

## The page that hosts or joins

match-network = Network
match-title-host = network - host on { $address }
match-title-join = network - join { $address }
match-role = I want to
match-role-host = host
match-role-guest = join
match-name = My name
match-optional = optional
match-wins-needed = Rounds to win
match-listen = Listen on
match-address = Address
match-code = Code
match-from-host = ask the host
match-made-up = made up for you
match-open-lobby = Open the lobby
match-join = Join
match-paste = paste
match-note-host = You will host { $rules }, which is selected in the menu. The others need none of your files.
match-note-no-attack = These rules send no garbage. For that, go back and choose a mode such as Versus.
match-note-guest = Type the address and the code that the host has given you, or paste what they copied. The rules come from the host.
match-note-network = Everyone must be on one LAN or VPN. Traffic is not encrypted.
match-no-game = To host, first select a game in the menu.
match-bad-code = A code is one short word
match-bad-listen = Listen on an IP address and a port, such as { $example }
match-bad-address = Type the host's address, such as 192.168.1.20:7420
match-cannot-start = That did not work: { $cause }

## The lobby

match-lobby = Lobby
match-title-lobby = lobby - { $ready } - { $address }
match-connecting = Connecting to { $address }…
match-ready-count = { $ready } of { $needed } ready
match-players = PLAYERS
match-pass-on = TO PASS ON
match-rules = RULES
match-first-to = First to { $wins }
match-empty-seat = Free seat
match-is-ready = ready
match-is-not-ready = not ready
match-host = host
match-milliseconds = { $count } ms
match-i-am-ready = I am ready
match-take-back = I am not ready after all
match-copy = Copy the address and code
match-copied = Copied. The others can paste it on their Network page.

## A match across a network

match-title-network = { $state } - wins { $wins } - lines { $lines } - { $rules }
match-starting = The match is starting
match-held-up = Waiting for the others
match-round-trip = Round trip { $count } ms
match-leave-question = Leave the match?
match-leave-warning = Play goes on meanwhile. If you leave, you forfeit.
match-leave-warning-host = Play goes on meanwhile. If you leave, it ends for all.
match-leave = Leave
match-rematch = Rematch ({ $ready })
match-forfeit-left = { $name } has left, and forfeits
match-forfeit-silent = { $name } has fallen silent, and forfeits
match-forfeit-slow = { $name } cannot keep up, and forfeits
match-forfeit-fast = { $name } runs ahead of the clock, and forfeits
match-forfeit-junk = { $name } has broken the protocol, and forfeits

## Why such a match has no result

match-piece-limit = The bots have reached the limit on pieces
match-abandoned = The host has stopped the match
match-foul-wrong-hash = The board of { $name } differs from its hash
match-foul-false-attack = The board of { $name } has an attack that nobody sent
match-foul-missed-attack = The board of { $name } has left out garbage that was sent
match-foul-wrong-end = The board of { $name } does not stop where its game ends
match-foul-flood = The board of { $name } has more input than the limit
match-foul-disagreement = What { $name } has of this round differs from the host's

## Why a player is no longer with the host

match-unreachable = The host cannot be reached: { $cause }
match-wrong-code = The code is wrong
match-other-version = The host has version { $theirs }, and this is version { $ours }
match-cut = The connection to the host has been lost
match-host-silent = The host does not answer
match-standstill = The host's match has stopped moving
match-host-junk = The host has broken the protocol
match-cannot-play = The match cannot be played here
match-bye-left = You have left
match-bye-silent = The host heard nothing from you for too long
match-bye-too_slow = Your game could not keep up with the others
match-bye-too_fast = Your game ran ahead of the host's clock
match-bye-junk = The host could not read what you sent
match-bye-flood = You sent the host too many messages
match-bye-full = The lobby is full
match-bye-busy = A match is under way; try again when it is over
match-bye-bad_handling = Your handling cannot be used with the host's rules
match-bye-host_left = The host has left
