## Play

play-paused = PAUSED
play-resume = Resume
play-menu = Menu
play-watch = Watch the replay
play-workbench-keys = Why, step, save

play-ahead = Ahead of best
play-behind = Behind best
