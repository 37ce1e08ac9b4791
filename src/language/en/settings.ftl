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
