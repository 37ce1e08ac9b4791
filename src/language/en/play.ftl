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
