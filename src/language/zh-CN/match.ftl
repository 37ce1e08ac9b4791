## Match
