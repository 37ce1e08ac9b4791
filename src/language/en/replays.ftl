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
