### What the window says, in English.

# The language's name for itself, as the settings list it.
language-name = English

## Words that several screens use

common-back = Back
common-choose = Choose
common-change = Change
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
