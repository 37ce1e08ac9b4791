## Play

play-paused = 已暂停
play-resume = 继续
play-menu = 主菜单
play-watch = 观看回放
play-workbench-keys = 解释、逐帧、保存

play-ahead = 领先纪录
play-behind = 落后纪录
