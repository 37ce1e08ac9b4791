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
