### What the window says, in English.

# The language's name for itself, as the settings list it.
language-name = English

## Words that several screens use

common-back = Back
common-too-long = There is room for only { $most } characters
common-clipboard-empty = There is no text on the clipboard
common-clipboard-unavailable = The clipboard cannot be reached
common-on = On
common-off = Off

counter-score = Score
counter-level = Level
counter-lines = Lines
counter-time = Time
counter-pieces = Pieces

figure-level = Level
figure-lines_left = Lines left
figure-time_left = Time left
figure-pieces_per_second = Pieces/s
figure-keys_per_piece = Keys/piece
figure-finesse = Finesse faults
figure-attack_per_minute = Attack/min
figure-combo = Combo
figure-back_to_back = Back-to-back
figure-quad_rate = Quad rate
figure-drought = Drought
figure-burn = Burn
figure-piece_counts = Piece counts
figure-sections = Section times

## Keys and what they are bound to

action-left = Left
action-right = Right
action-soft_drop = Soft drop
action-hard_drop = Hard drop
action-sonic_drop = Sonic drop
action-cw = Turn clockwise
action-ccw = Turn anticlockwise
action-180 = Half turn
action-hold = Hold
action-extra1 = Extra 1
action-extra2 = Extra 2
action-pause = Pause
action-retry = Retry

key-left = Left
key-right = Right
key-up = Up
key-down = Down
key-space = Space
key-comma = Comma
key-period = Period
key-apostrophe = Apostrophe
key-backquote = Backquote
key-left-of-pair = Left { $key }
key-right-of-pair = Right { $key }

## The board

board-hold = HOLD
board-next = NEXT
board-attack = ATTACK
board-fixed-handling = FIXED HANDLING

clear-lines = { $count ->
    [1] Single
    [2] Double
    [3] Triple
    [4] Quad
   *[other] { $count } lines
}
callout-cells = { $count } CELLS
callout-spin = { $piece }-SPIN
callout-mini-spin = MINI { $piece }-SPIN
callout-combo = { $count } COMBO
callout-chain = { $count } CHAIN
callout-level = LEVEL { $level }
callout-attack = ATTACK { $rows }
# Each word goes on a line of its own.
callout-perfect = PERFECT CLEAR

loss-block_out = No room for the next piece
loss-lock_out = A piece locked above the board
loss-push_out = The stack was pushed off the top
loss-overlap = A piece locked inside the stack
loss-empty_queue = No pieces left

## What a key does, in the line of hints at the foot of a screen

hint-back = back
hint-cancel = cancel
hint-change = change
hint-choose = choose
hint-watch = watch

## Play

play-paused = PAUSED
play-resume = Resume
play-menu = Menu
play-watch = Watch the replay
play-workbench-keys = Why, step, save

play-ahead = Ahead of best
play-behind = Behind best

play-too-slow = This game is too slow to keep up, and sets no record
play-button-disabled = “{ $action }” does nothing under these rules
play-handling-next-try = Your new handling applies from the next try
play-reloading = Reloading: { $percent }%
play-saved = Saved { $name }
play-broken-rules = THE RULES DO NOT LOAD
play-hint-save = Save
play-hint-mended = a mended file to go on
play-hint-menu = menu
play-hint-next-frame = next frame
play-hint-resume = resume
play-hint-pause = pause, and see the keys

## The title bar

state-ready = ready
state-playing = playing
state-replaying = playing
state-paused = paused
state-ended = ended
state-you-win = you win
state-won = won
state-time-up = time up
state-lost = game over
state-error = script error
state-reloading = reloading
state-paused-reloading = paused, reloading
state-broken-rules = broken rules
state-too-slow = too slow to keep up
state-lines = lines { $count }
state-round = round { $number }
state-frame = frame { $frame }

## Goals

goal-lines = { $count ->
    [one] 1 line
   *[other] { $count } lines
}
goal-pieces = { $count ->
    [one] 1 piece
   *[other] { $count } pieces
}
goal-minutes = { $count ->
    [one] 1 minute
   *[other] { $count } minutes
}
goal-seconds = { $count ->
    [one] 1 second
   *[other] { $count } seconds
}
goal-level = Level { $level }
goal-score = { $points } points
goal-either = { $first } or { $second }

## Results

results-won = YOU WIN
results-time-up = TIME UP
results-lost = GAME OVER
results-error = SCRIPT ERROR
results-goal-reached = ★  Goal reached  ★
results-no-result = This game has no result
results-no-rank = This game has no rank
results-not-saved = The result could not be saved
results-no-record = This game sets no record
results-nothing-cleared = Nothing cleared this time
results-first-record = ★  First record
results-new-record = ★  New record, beating { $best }
results-place = No. { $place }  ·  best so far { $best }
results-best = Best so far { $best }
results-reach-the-goal = Reach the goal to set a record
results-value-in-time = { $value } in { $time }
results-clears = Clears and spins
results-no-clears = None
results-cell-clears = Groups of cells
results-chains = Chain steps
results-perfect = Perfect clear
results-spin = { $count ->
    [0] Spin, no lines
    [1] Spin single
    [2] Spin double
    [3] Spin triple
   *[other] Spin, { $count } lines
}
results-mini-spin = { $count ->
    [0] Mini, no lines
    [1] Mini single
    [2] Mini double
    [3] Mini triple
   *[other] Mini, { $count } lines
}
results-figures = Figures
results-longest-combo = Longest combo
results-pace = Pace, in pieces a second

## Menu

menu-title = menu
menu-title-game = menu - { $game }
menu-title-unavailable = menu - unavailable

menu-records = Records
menu-replays = Replays
menu-settings = Settings
menu-network = Network
menu-quit = Quit

menu-games = GAME
menu-modes = MODE
# The heading of the files that name no group.
menu-ungrouped = Your own
menu-no-mode = Standard
menu-broken = broken

menu-play = ▶  Play
menu-practice = Practice
menu-help-practice = A board to paint, undo and retry on, under these rules.
# $figure is what ranks the game, such as Time or Grade.
menu-best = Your best  ·  { $figure }
menu-no-best = No record yet with these options

menu-fact-previews = { $count } next
menu-fact-hold = hold
menu-fact-handling = its own handling

menu-hint-choose = choose
menu-hint-change = change
menu-hint-adjust = change, or type a value
menu-hint-reset = reset
menu-hint-next = next list
menu-hint-play = play
menu-hint-practice = practise
menu-hint-open = open
menu-hint-details = details

## The options that the menu itself offers

menu-option-opponent = Opponent
menu-help-opponent = Up to seven bots, or a second person at this machine.
menu-bots = { $count ->
    [0] Player 2
    [1] The bot
   *[other] { $count } bots
}
menu-option-bot_level = Bot level
menu-help-bot_level = From 1, the gentlest, to 10.
menu-option-wins = Rounds to win
menu-help-wins = The first to win so many rounds takes the match.
menu-option-start_level = Start level
menu-help-start_level = Higher levels are faster. Each has its own records.
menu-option-fixed_level = Fixed level
menu-help-fixed_level = Stay at the start level, so that the game never speeds up.
menu-option-endless = Endless
menu-help-endless = Play on with no goal.
menu-option-goal_lines = Lines to clear
menu-help-goal_lines = Clearing so many lines ends the game.
menu-option-goal_time = Time limit
menu-help-goal_time = How long the game lasts. Type a time such as 90s or 3min.
menu-option-goal_score = Score to reach
menu-help-goal_score = Reaching this score ends the game.
menu-option-goal_pieces = Pieces to place
menu-help-goal_pieces = Placing so many pieces ends the game.
menu-option-rotation = Rotation
menu-help-rotation = How pieces turn and kick. Type a letter to jump to a system.
menu-own-rotation = Its own
# A param's help, which may be empty, and its range.
menu-help-with-range = { $help } From { $min } to { $max }.
# A choice of button: the key that is bound to it, and its name in the settings.
menu-button = { $key } ({ $action })

## Why a game cannot be played

menu-too-little = “{ $label }” must be at least { $min }.
menu-too-much = “{ $label }” must be at most { $max }.
menu-not-a-number = “{ $label }” must be a whole number.
menu-not-a-time = “{ $label }” must be a time, such as 90s or 2min.
# $reason is a script's own, such as "garbage needs rows that clear".
menu-error-refused = This cannot be played: { $reason }.
menu-error-in-file = { $file } has a mistake on line { $line }.
menu-error-settings = These rules do not work with these settings.
menu-error-unreadable = These rules could not be loaded.

## Practice

practice-name = Practice
practice-title = practice - step { $step } - cells { $cells } - lines { $lines } - { $name }

practice-tool-undo = Undo
practice-tool-redo = Redo
practice-tool-retry = Retry the position
practice-tool-new-game = New game
practice-tool-gravity = Gravity is off
practice-on-gravity = Gravity is on
practice-tool-hint = Hints are off
practice-on-hint = Hints are on
practice-tool-queue = Set the queue
practice-tool-hold = Set the held piece
practice-tool-clear = Empty the board
practice-tool-paste = Paste a fumen
practice-tool-copy = Copy as a fumen
practice-tool-save = Save as a scenario
practice-tool-previous-page = ←
practice-tool-next-page = →
practice-tool-next-cell = Next colour
practice-tool-leave = Back

practice-mouse = The left button paints, the right erases, and your game keys play
practice-waiting = Paused: any game key goes on
practice-won = Finished. { $undo } undoes, and { $retry } retries
practice-lost = { $reason }. { $undo } undoes, and { $retry } retries
practice-failed = A script has failed. { $undo } undoes
practice-hint-hold = Hint: hold first
practice-hint-thinking = The bot is thinking…
practice-hint-none = The bot finds no move here
practice-no-hold = These rules have no hold
practice-leave-again = This board is not saved. To leave it, choose Back ({ $key }) again
practice-saved = Saved { $file } in the working directory
practice-not-saved = Not saved: { $cause }

practice-prompt-set = Set
practice-prompt-cancel = Cancel
practice-prompt-queue-help = The first piece comes into play. After the last, the rules deal afresh.
practice-prompt-hold-help = Type one piece, or nothing to empty the slot.
practice-prompt-quiz-help = Put [{ $piece }] in front to set the held piece too.
practice-prompt-cells-help = A piece can have cells of its own, as in { $example }
practice-prompt-pieces = Pieces: { $pieces }
practice-prompt-unknown = “{ $piece }” is not a piece that can be played here
practice-prompt-cells = After “{ $piece }:”, write { $count } of these cells: { $cells }
practice-prompt-brackets = Brackets go in front, with one piece in each pair: [held](first)
practice-prompt-one-piece = Only one piece can be held

practice-page = Page { $page } of { $pages }
practice-pasted = { $pages ->
    [one] Pasted the fumen
   *[other] Pasted a fumen of { $pages } pages
}
practice-copied = Copied as a fumen, with the pieces as its quiz
practice-copied-grey = Copied as a fumen. Colours that fumens lack are grey in it
practice-copied-board = Copied as a fumen, without the pieces: fumens have only tetrominoes
practice-copied-grey-board = Copied as a fumen, without the pieces. Colours that fumens lack are grey in it
practice-fumen-none = The clipboard holds no fumen. One starts with v115@
practice-fumen-other-link = This link holds no fumen. Open it, and copy the text that starts with v115@
practice-fumen-old = This fumen is of an old version. Open it in an editor and copy it again
practice-fumen-corrupt = This fumen is damaged or cut short. Copy all of it again
practice-fumen-too-long = The text on the clipboard is too long to be a fumen
practice-fumen-too-many-pages = This fumen has more than { $most } pages
practice-fumen-width = A fumen is { $fumen } columns wide, but this board is { $width }
practice-fumen-height = A fumen holds { $fumen } rows, but this stack has { $rows }
practice-fumen-too-tall = This page has { $height } rows, but the board has only { $rows }
practice-fumen-no-hold = These rules have no hold, so the quiz's held piece is left out
practice-fumen-other-pieces = These rules lack the fumen's pieces, so only its board is set out

## The author's tools in play

practice-cannot-write = cannot write { $file } in the working directory: { $cause }
practice-overlay-heading = Frame { $frame }, seed { $seed }
practice-reloaded-same = Reloaded: play is the same up to frame { $frame }
practice-reloaded-differs = Reloaded: { $what } first differs at frame { $frame }
practice-difference-outcome = the outcome
practice-difference-piece = the piece
practice-difference-board = the board
practice-difference-queue = the queue
practice-difference-hold = the held piece
practice-difference-score = the score
practice-difference-lines = the line count
practice-difference-level = the level
practice-difference-events = what happens

## Settings

settings-title = Settings

settings-keys = Keys
settings-handling = Handling
settings-looks-and-sound = Looks and sound
settings-figures = Figures
settings-figures-heading = Shown beside the board
settings-title-press = press a key for { $action }
settings-title-trying = trying the handling

settings-hint-bind = add or remove a key
settings-hint-clear = clear
settings-hint-reset = reset
settings-hint-try = try it
settings-hint-stop = back to the settings
settings-hint-set = set
settings-hint-next = next page

settings-keys-help = An action can have any number of keys.
settings-no-key = none
settings-restore-keys = Restore the usual keys
settings-restore-keys-help = Puts every action back on the keys that it came with.
settings-whose = Whose
settings-whose-help = When people share the keyboard in a match, each has their own keys and handling.
settings-one-player = one player
settings-player = player { $number }
settings-key-of-other = { $key } is also a key of player { $number }.
settings-key-does-both = { $key } is also bound to “{ $action }”, and will do both.
settings-prompt = Press a key for
settings-prompt-help = A key that is listed is removed. Esc cancels.
settings-prompt-help-click = A key that is listed is removed. A click cancels.

settings-milliseconds = { $count } ms
settings-frames = Frames: { $count }. Type milliseconds, or frames as in 7f.
settings-from-rules = { $value } (rules)
settings-bad-value = This setting cannot be { $typed }
settings-trying-help = Your keys now play on this board.
settings-handling-is-fixed = This game fixes its own handling. Yours is for other games.
settings-always = always
settings-never = never
settings-as-the-rules = as the rules say
settings-system-language = the system's

handling-instant = instant
handling-latest = the later
handling-recharge = the later, afresh
handling-cancel = neither
handling-right = right
handling-off = off
handling-held = if held
handling-tapped = if tapped

theme-midnight = Midnight
theme-paper = Paper
theme-contrast = Contrast

setting-das = Repeat delay (DAS)
setting-arr = Repeat rate (ARR)
setting-das_cut = Repeat cut (DCD)
setting-soft_drop = Soft drop (SDF)
setting-opposite = Left and right at once
setting-initial_rotation = Initial turn (IRS)
setting-initial_hold = Initial hold (IHS)
setting-drop_guard = Hard-drop guard
setting-spawn_guard = Double-drop guard
setting-drop_between_shifts = Drop into gaps
setting-theme = Theme
setting-reduced_motion = Reduced motion
setting-volume = Volume
setting-mute = Mute
setting-ghost = Ghost
setting-grid = Grid
# Both languages, so that whoever cannot read this one can find the row.
setting-language = Language / 语言
setting-splits = Splits

help-das = The time from a press of left or right to the first repeat.
help-arr = The time between repeats. At 0 the piece goes straight to the wall.
help-das_cut = How long repeats pause after a piece appears or turns.
help-soft_drop = How many times faster than gravity a soft drop is. Type a number, or use the arrows.
help-opposite = Which way the piece goes while both are down.
help-initial_rotation = Whether a turn between pieces applies to the next one.
help-initial_hold = Whether hold between pieces applies to the next one.
help-drop_guard = How long hard drop is ignored after a piece locks by itself.
help-spawn_guard = How long hard drop is ignored after the next piece appears.
help-drop_between_shifts = Whether a very fast soft drop takes a sliding piece into the first gap.
help-theme = Contrast is safe for colour blindness, and marks each piece with a pattern.
help-reduced_motion = No flashes, and nothing moves but the game.
help-volume = How loud the sound effects are.
help-mute = No sound at all.
help-ghost = Shows where the piece would land, in games that have a ghost.
help-grid = Lines between the board's cells.
help-language = The language of the whole window.
help-splits = How far you are ahead of your best game, or behind it.
help-level = The level, in games that do not show it already.
help-lines_left = The lines still to clear, if lines are the goal.
help-time_left = A countdown, if time is limited.
help-pieces_per_second = PPS: the pieces that you lock in a second.
help-keys_per_piece = KPP: the keys that you press for each piece.
help-finesse = The pieces that took more shifts and turns than their place needs.
help-attack_per_minute = APM: the rows that you attack with in a minute, in games with attack.
help-combo = The pieces in a row that have cleared, after the first.
help-back_to_back = The difficult clears in a row, after the first.
help-quad_rate = The share of your lines that went four or more at a time.
help-drought = The pieces since the last long one.
help-burn = The lines since your last quad.
help-piece_counts = How many of each piece have come.
help-sections = The time that each section took: ten lines, or what the rules say.

## Replays

replays-title = Replays
replays-none = none
replays-empty = Every game that you play is recorded, and will be listed here
replays-heading = { $listed } OF { $total }, NEWEST FIRST
replays-all-games = all games
replays-type-to-search = Type to search by name, result or date
replays-search = Search: { $text }
replays-hint-game = one game
replays-hint-search = search
replays-hint-delete = delete
replays-unreadable = cannot be read
replays-cut-off = cut off
replays-seats = { $count } seats
replays-seats-and-best = { $count } seats  ·  { $name } won { $wins }
replays-just-now = just now
replays-minutes-ago = { $count } min ago
replays-hours-ago = { $count } hours ago
replays-days-ago = { $count } days ago
replays-delete-question = Delete this replay?
replays-delete-for-good = It cannot be brought back.
replays-delete-record = It is of a record, which stays, but can no longer be watched or chased.
replays-keep = Keep it
replays-delete = Delete it

viewer-title = Replay
viewer-hint-pause = pause
viewer-hint-play = play
viewer-hint-again = again
viewer-hint-seek = seek
viewer-hint-speed = speed
viewer-hint-step = step
viewer-hint-board = board
viewer-hint-take-over = take over
viewer-take-over-waits = Taking over when the seek arrives; press again to take over here
viewer-take-over-match = A match cannot be taken over
viewer-take-over-ended = The game is over here; go back a little to take over
viewer-taken-over = Playing on with the replay's rules and handling, for no record
viewer-too-slow = This game is too slow to keep up, and plays as fast as it can
viewer-differs = From { $time } on, this is not the game that was recorded

## Records

records-title = Records
records-empty = Finish a game, and your best results will be kept here
records-unreadable = THE RECORDS CANNOT BE READ, AND ARE LEFT AS THEY ARE
records-game = GAME
records-best = BEST { $figure }
records-games = { $count ->
    [one] 1 game
   *[other] { $count } games
}
records-from-level = from level { $level }
records-changed-rules = changed rules
records-older-rules = { $name } (older rules)
records-replay-gone = This record's replay is no longer in the replays folder
records-hint-list = change list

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
match-handling-next-match = The new handling applies from the next match
match-too-slow = This match is too slow to keep up
match-after-rounds =
    { $count ->
        [one] after 1 round
       *[other] after { $count } rounds
    }
# $rounds is the message above.
match-by-forfeit = by forfeit, { $rounds }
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
