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
practice-clipboard-empty = There is no text on the clipboard
practice-clipboard-unavailable = The clipboard cannot be reached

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
