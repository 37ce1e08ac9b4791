### What the window says, in English.

# The language's name for itself, as the settings list it.
language-name = English

## Words that several screens use

common-back = Back
common-too-long = There is room for only { $most } characters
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
